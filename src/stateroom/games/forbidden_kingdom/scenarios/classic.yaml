# The issues, the Party's lines and the key are those of Forbidden Kingdom, by Pnoble805 on Wikiversity.
# Effects are [face, authority, wealth, populace].
title: China, 2008
setting: >-
  Beijing hosts the Olympics after thirty years of fast growth, as a financial crisis spreads from America.
  The debates draw on real ones, but this council and the vote in Taiwan are invented.
guidance: >-
  Comrades, thirty years of reform have lifted hundreds of millions out of poverty. None of it would have been
  possible without stability, and stability rests on the Party’s leadership. Our aim is a harmonious society
  at home and a China respected abroad.

  The Party has studied each question and recommends a line. Our forecasts are the best available, though no
  forecast is certain. Discuss them freely among yourselves, then vote with discipline. Those who keep the
  line will be trusted with more. Should all of you advise otherwise, the Party will listen. Those who divide
  the ranks will answer for it.
tracks:
  face: {name: Face, about: The Party’s prestige at home and abroad}
  authority: {name: Authority, about: The Party’s power to keep order and be obeyed}
  wealth: {name: Wealth, about: The health of the economy and the treasury}
  populace: {name: Populace, about: How content ordinary people are with Party rule}
factions:
  government:
    name: Government
    about: National, provincial and local officials
    brief: >-
      You are the ministers, governors and county chiefs who run a country of 1.3 billion people. You have
      built motorways, ports and whole cities in a generation, and you are proud of it. Promotion depends
      above all on two things: growth in your area, and quiet on its streets.

      You want the money and the freedom to get the job done. Beijing takes much of the tax, yet leaves local
      officials to pay for schools and clinics, then blames them when things go wrong. You fear disorder most.
      Many of you lived through the Cultural Revolution, and all of you watched the Soviet Union fall apart.
      You know best what will make the Party look strong or foolish, so watch Face.

      Entrepreneurs bring the growth you need, but resent your permits and fees. The military shares your love
      of order and competes for your budget. Activists can warn you of trouble early, though their complaints
      are often about you. Trade your vote on small matters for help on large ones, and never oppose the Party
      until you are sure of everyone else.
  military:
    name: Military
    about: The People’s Liberation Army and the armed police
    brief: >-
      You command the People’s Liberation Army, more than two million strong. It is the Party’s army, and it
      won the civil war that brought the Party to power. This May your soldiers marched into the mountains of
      Sichuan to dig out earthquake survivors. Many of them come from poor villages themselves.

      You want a country that can never be bullied again. Every recruit learns how foreign powers invaded a
      weak China, from the Opium Wars to the Japanese occupation. You waited for funds while the economy came
      first, and your equipment is still far behind America’s. You fear the country breaking apart. You also
      dread being ordered to face your own people, as in 1989, when troops killed hundreds of civilians in
      Beijing, perhaps thousands. Watch Authority.

      Officials are your natural partners, until the budget is shared out. Entrepreneurs create the wealth
      that pays for defence, but forget who guards it. Activists seem reckless to you, yet they care about
      your soldiers’ families. Loyalty is your tradition. If you must break with the Party’s line to save the
      Party, make sure that nobody stays behind.
  social:
    name: Social Groups
    about: Campaigners, lawyers, journalists and charities
    brief: >-
      You are lawyers, reporters, environmental campaigners and volunteers. You speak for people whom the boom
      has left behind: farmers, migrant workers and families living beside poisoned rivers. After the Sichuan
      earthquake, volunteers poured in to help, and showed what citizens can do by themselves.

      You want the state to keep its own laws, let people speak and spend more on health and schools. Some of
      you hope for democracy, while others only want the present system to work fairly. You love your country
      and resent being called its enemies. You fear being silenced: groups like yours can be closed overnight,
      and the activist Hu Jia was jailed this year for his articles and interviews. You fear chaos too,
      because the poor suffer first. You hear what people really think, so watch Populace.

      Entrepreneurs share your wish for openness, but seldom your views on wages or pollution. Some officials
      quietly welcome your help, and others have you followed. The military distrusts you, but needs a
      contented countryside. You have neither money nor weapons. Still, nobody can overturn the Party’s line
      without your vote, so ask a good price for it.
  entrepreneurs:
    name: Entrepreneurs
    about: Factory owners, developers, traders and technology firms
    brief: >-
      You own the factories, building firms and internet companies that drive the boom. Thirty years ago your
      businesses would have been illegal. Now you create most new jobs in the cities, and the Party welcomes
      you as members. Since China joined the World Trade Organization in 2001, your goods have reached every
      corner of the world.

      You want open markets, predictable rules and a state that lives within its means. State banks lend to
      state firms first, and one hostile official can ruin you. Now foreign orders are drying up, and
      factories on the south coast are closing. You fear a slump that would send millions of workers home
      without pay. You see the order books before any minister does, so watch Wealth, and add up what the
      Party’s plans will cost.

      You need officials for land and licences, so keep them friendly. The military’s ambitions are expensive
      and can frighten your customers. Activists want fair courts, as you do, but their other demands raise
      your costs. Treat every vote as a deal. Offer something now for something later, and remember that a
      secret ballot comes with no contract.
rounds:
  - - title: Internet access
      background: >-
        More than 250 million Chinese are online, the most of any country. The state blocks many foreign sites
        and has posts deleted. Reporters arriving for the Olympics expect open access.
      policies: {A: Keep the controls on the internet, B: Loosen the controls on the internet}
      party: A
      advice: Rumours spread faster than corrections. An orderly internet protects a stable society.
      A: [0, 0, -1, -1]
      B: [-1, -1, 1, 2]
      estimates: {A: [0, 1, -1, 0], B: [-1, -2, 1, 1]}
      stances:
        government:
          choice: A
          weight: 2
          why: >-
            One false story can fill a town square with angry people before you have checked the facts.
            Loosening up now would also look like bowing to foreign critics.
        military:
          choice: A
          weight: 2
          why: >-
            Open networks let in spies and help separatists to organise. Privately, though, you think the
            Party overrates both what the controls gain and what easing them would cost.
        social:
          choice: B
          weight: 3
          why: >-
            The internet is the one place where ordinary people can expose an abuse. They resent censorship
            more than the Party admits, and would be more grateful for relief.
        entrepreneurs:
          choice: B
          weight: 2
          why: >-
            Blocked sites cut you off from customers and research, and your web firms must pay staff to police
            their own users. Information is good for business.
    - title: Land seizures
      background: >-
        Local governments take farmland and lease it to developers, often paying farmers a fraction of its
        value. The money builds roads and schools, but some is stolen. Village protests are common.
      policies: {A: Investigate corruption and return land, B: Let the land deals stand}
      party: A
      advice: The revolution was won in the villages. A few corrupt officials must not cost us their trust.
      A: [-1, -1, 1, 2]
      B: [0, 0, 0, -1]
      estimates: {A: [-1, -1, 1, 2], B: [-1, 0, 0, -1]}
      stances:
        government:
          choice: B
          weight: 3
          why: >-
            Land deals pay for services that Beijing orders but does not fund. Honest officials will be blamed
            with the crooks. Public scandals will shame the Party, and despite the forecast, silence will not.
        military:
          choice: A
          weight: 1
          why: >-
            Your recruits are farmers’ sons, and they hear from home when the family plot is taken. An inquiry
            will shake local authority, but it is better than sending armed police into villages.
        social:
          choice: A
          weight: 3
          why: >-
            A farmer without land has no income and often no pension. You have brought these cases for years,
            and for once the Party agrees with you. Do not trade this away.
        entrepreneurs:
          choice: B
          weight: 1
          why: >-
            You have already built on that land, under contracts the state signed. Reopening them is unfair to
            you, although cleaner deals would help the economy as a whole.
  - - title: Nuclear waste
      background: >-
        China plans many new reactors to reduce its reliance on coal. Waste from power stations and decades of
        weapons work stays dangerous for thousands of years, and storing it safely is expensive.
      policies: {A: Pay for a safe nuclear waste site, B: Put off the waste site and spend elsewhere}
      party: A
      advice: A modern power deals with its waste. Acting now is cheaper than explaining an accident later.
      A: [1, 1, -1, 1]
      B: [0, 0, 1, 0]
      estimates: {A: [2, 1, -1, 1], B: [0, 0, 1, -1]}
      stances:
        government:
          choice: B
          weight: 1
          why: >-
            No province wants the site, and all of them need railways and hospitals today. The project will
            win some praise, but less than the Party expects.
        military:
          choice: A
          weight: 1
          why: >-
            Some of that waste came from your weapons, and your soldiers would be sent in after a leak. One
            well-guarded site is safer than scattered stores.
        social:
          choice: A
          weight: 2
          why: >-
            Poor, remote communities bear the risk, and so will their grandchildren. You admit that few people
            know of the danger, so a delay would cause little anger.
        entrepreneurs:
          choice: B
          weight: 2
          why: >-
            The waste can stay in its present stores for years, but struggling firms cannot wait. Two big
            projects at once could empty the treasury just as exports fall.
    - title: The fleet
      background: >-
        Most of China’s trade and imported oil travels by sea, where the US Navy dominates. China has no
        aircraft carrier in service, and many of its warships are old.
      policies: {A: Modernise the navy, B: Spend the navy’s money on civilian needs}
      party: A
      advice: A great trading nation must protect its own ships. A growing economy can bear the cost.
      A: [2, 1, -2, 1]
      B: [0, -1, 2, 1]
      estimates: {A: [2, 2, -2, 1], B: [-1, -1, 1, 0]}
      stances:
        government:
          choice: A
          weight: 1
          why: >-
            New warships bring prestige, and work for state shipyards. You could live with a delay, though.
            Despite the forecast, nobody abroad would think less of China for it.
        military:
          choice: A
          weight: 3
          why: >-
            In 1996 America sent two carrier groups towards Taiwan, and you had no answer. A navy takes
            decades to build. You need this, even if it adds less authority than the Party claims.
        social:
          choice: B
          weight: 2
          why: >-
            One serious illness can ruin a rural family. Clinics and schools would please people every bit as
            much as warships, which the forecast fails to see.
        entrepreneurs:
          choice: B
          weight: 3
          why: >-
            Ships bring decades of bills, just as your orders are falling. This one could break the economy.
            Spent on civilian needs, the money would do twice the good that is forecast.
  - - title: Taiwan’s independence vote
      background: >-
        This vote is hypothetical: it never happened. Taiwan has been governed separately since 1949 and is
        now a democracy. Beijing claims it as part of China. Suppose that its voters choose formal
        independence.
      policies: {A: Answer Taiwan’s vote with restraint, B: Confront Taiwan with military pressure}
      party: A
      advice: Time is on our side. A crisis could draw in America and undo thirty years of development.
      A: [-3, -2, 2, -2]
      B: [2, 2, -2, 1]
      estimates: {A: [-2, -1, 2, -2], B: [1, 2, -3, 1]}
      stances:
        government:
          choice: B
          weight: 2
          why: >-
            A law of 2005 commits the state to act if Taiwan breaks away. Doing nothing would be a deeper
            humiliation than the Party admits, and firmness would earn more respect.
        military:
          choice: B
          weight: 3
          why: >-
            You are sworn to defend what you see as one China. If this goes unanswered, other regions may try
            it. Restraint will cost far more authority than forecast.
        social:
          choice: A
          weight: 2
          why: >-
            Taiwan’s 23 million people have their own wishes, and ordinary families on both sides would pay
            for a war. You know, though, that many mainlanders would be furious at restraint.
        entrepreneurs:
          choice: A
          weight: 3
          why: >-
            Taiwanese firms are your investors, suppliers and customers, and they employ millions on the
            mainland. A confrontation would hurt badly, if a little less than the Party warns.
    - title: The currency
      background: >-
        The yuan still closely follows the US dollar. America says it is kept unfairly cheap. Tying it firmly
        to a basket of several currencies would spread the risk, but could make exports dearer.
      policies: {A: Tie the yuan to a basket of currencies, B: Keep the yuan close to the dollar}
      party: A
      advice: America’s banks are failing. China’s savings should not depend on one foreign currency.
      A: [-1, 0, -1, -1]
      B: [0, 1, -2, 1]
      estimates: {A: [-1, 0, -1, -1], B: [0, 0, -2, 0]}
      stances:
        government:
          choice: B
          weight: 2
          why: >-
            A cheap yuan keeps the factories in your provinces open. Changing course while Washington is
            demanding it will look like giving in, as even the Party’s forecast admits.
        military:
          choice: A
          weight: 1
          why: >-
            You dislike relying on a rival’s money, and a stronger yuan buys more foreign equipment. Still,
            refusing to budge would show who is in charge, which the forecast overlooks.
        social:
          choice: B
          weight: 1
          why: >-
            When export factories close, migrant workers lose their jobs first, usually with no benefits.
            Protecting those jobs would be more popular than the Party thinks.
        entrepreneurs:
          choice: A
          weight: 2
          why: >-
            Your exporters will grumble, and either choice costs money. But clinging to the dollar costs more:
            it feeds inflation and makes imported oil and ore dearer.
