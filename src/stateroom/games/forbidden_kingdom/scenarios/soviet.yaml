# Effects are [face, authority, wealth, populace].
title: The Soviet Union, 1987 to 1990
setting: >-
  Mikhail Gorbachev is trying to reform a stalled superpower without losing control of it. The disputes and
  the Party’s lines follow history, but this council and the numbers are invented.
guidance: >-
  Comrades, our Union defeated fascism and sent the first man into space. Yet our shops are bare and our
  factories are falling behind. The Party has therefore chosen perestroika, the rebuilding of the economy, and
  glasnost, openness about our faults. We mean to renew socialism, and we shall not abandon it.

  Some say that we move too fast, others too slowly. The line set out here avoids both errors, and our
  planners have forecast its results. Debate is now welcome, but factions are not. If all of you urge another
  course, we shall take it. Otherwise we expect discipline, and we shall remember who showed it.
tracks:
  face: {name: Face, about: The Party’s prestige at home and abroad}
  authority: {name: Authority, about: Moscow’s power to be obeyed across fifteen republics}
  wealth: {name: Wealth, about: Money in the budget and goods in the shops}
  populace: {name: Populace, about: How much patience ordinary people have left}
factions:
  government:
    name: Officials
    about: Ministers, planners and regional Party secretaries
    brief: >-
      You run the ministries and regions of the largest country on Earth. Your plans decide what every factory
      makes and what every loaf costs. The system you serve gave a largely peasant people schools, flats,
      doctors and secure jobs. It has also given you a car, a country house and shops without queues.

      You know that change is needed, since you have seen the real figures. You want it to come in order, from
      above, with experienced people in charge. You fear that the reformers will tear down the old system
      before a new one works, then blame you for the wreckage. A Party that is laughed at cannot govern for
      long, so watch Face.

      The army shares your wish to hold the Union together, but swallows your best steel and engineers. The
      new co-operatives fill gaps in your plans, often with supplies meant for state factories. Activists
      criticise everything and have never had to run anything. Bargain with them all, and never oppose the
      Party until you have counted every vote.
  military:
    name: Army
    about: The generals and officers of the Soviet armed forces
    brief: >-
      You command about five million people in uniform, stationed from East Germany to the Pacific. Your
      oldest generals fought in the war against Hitler, which cost more than twenty million Soviet lives. They
      swore that the country would never be caught unprepared again. Your conscripts come from every republic,
      and you see the army as the thing that makes them one people.

      You want a united country, modern weapons and respect for those who serve. Instead, the newspapers have
      begun to attack you, while officers’ families wait years for a flat. You fear that the Union will split
      into quarrelling nations with nuclear weapons on their soil. You also fear being sent against crowds by
      politicians who will later deny giving the order. Watch Authority.

      Officials understand discipline, but they hide bad news. Activists seem to you to be sawing at the
      branch on which everyone sits, although they do care how conscripts are treated. Traders earn more in a
      week than a captain does in a month. You may dislike your partners and still need them. Break ranks only
      if everyone does.
  social:
    name: Activists
    about: Dissidents, writers and the new independent clubs
    brief: >-
      You are scientists, writers, students and former political prisoners. A few years ago, passing round a
      banned book could have sent you to a labour camp. Now the physicist Andrei Sakharov is home from exile,
      and independent clubs are meeting in every big city. After the Chernobyl disaster, millions understand
      what official secrecy can cost.

      You want the truth told, the law respected and every nation in the Union heard. Some of you hope for a
      humane socialism, and others want an end to one-party rule. You fear that this thaw will end as
      Khrushchev’s did, with the censors back and your names on a list. You also fear that people will turn
      against freedom if it brings only hardship. You stand in the same queues as they do, so watch Populace.

      The co-operatives want freedom too, but think less about those who will lose by it. Some officials are
      secret reformers, so find them. The army distrusts you, yet its soldiers have mothers who agree with
      you. Nobody can overturn the Party’s line without your vote. Make them earn it.
  entrepreneurs:
    name: Co-operatives
    about: The first legal private businesses in decades
    brief: >-
      You run cafés, repair shops, clothing workshops and computer firms. They are called co-operatives
      because private business is still a shocking idea. Only yesterday, buying something to sell at a profit
      could put you in prison. Now customers flock to you, because you have what they need and you serve them
      politely.

      You want the right to own property, buy supplies and set your own prices. You fear a sudden change of
      line: Lenin allowed private trade in the 1920s, and Stalin crushed it. Gangsters already demand a share
      of your takings, and neighbours call you profiteers. Above all, you can see that the state is running
      out of money. Oil prices have fallen, and printing roubles only empties the shelves. Watch Wealth, and
      add up the Party’s bills for the years ahead.

      Officials control every permit and warehouse, so you cannot afford to be their enemy. Activists defend
      your freedom but dislike your prices. The army thinks you greedy, though it cannot be strong in a
      bankrupt country. Give way on small things, and get the big ones agreed early.
rounds:
  - - title: The war on vodka
      background: >-
        1987. For two years the state has cut alcohol sales. Deaths and accidents have fallen, but so has tax
        income. Queues are long, and home brewers are buying up the sugar.
      policies: {A: Keep the strict limits on alcohol, B: Put alcohol back in the shops}
      party: A
      advice: >-
        A sober nation lives longer and works better. The Party will not balance its budget with drunkenness.
      A: [1, -1, -1, 0]
      B: [-1, 0, 1, 2]
      estimates: {A: [1, 0, -1, 1], B: [-1, 0, 1, 1]}
      stances:
        government:
          choice: B
          weight: 2
          why: >-
            Vodka taxes paid for a large part of your plans, and nothing has replaced them. A retreat will be
            embarrassing, as the forecast says, but you need the money.
        military:
          choice: A
          weight: 1
          why: >-
            Drink ruins discipline and kills soldiers in accidents. You want the limits kept, though you see
            what the forecast misses: millions of home brewers are learning to ignore the law.
        social:
          choice: A
          weight: 2
          why: >-
            Fewer men die young, and fewer wives are beaten. Yet the queues cancel out the gratitude. Ending
            the campaign would be even more popular than the Party thinks.
        entrepreneurs:
          choice: B
          weight: 2
          why: >-
            The money once paid in tax now goes to bootleggers, and their gangs prey on you. Good vineyards
            are being torn up, and your cafés cannot find sugar.
    - title: The price of food
      background: >-
        1987. State prices for bread and meat have barely changed in 25 years. They are far below the cost of
        production, so the state pays the difference and the shops run short.
      policies: {A: Raise food prices towards their real cost, B: Keep food prices frozen}
      party: B
      advice: >-
        Cheap bread is socialism’s promise to the worker. Prices can wait until our reforms have raised wages.
      A: [1, 0, 2, -2]
      B: [0, 0, -1, 1]
      estimates: {A: [0, -1, 1, -2], B: [0, 0, -1, 2]}
      stances:
        government:
          choice: A
          weight: 1
          why: >-
            Bread is so cheap that farmers feed it to their pigs. You dread announcing a rise, but it would
            win the Party a respect for seriousness that the forecast leaves out.
        military:
          choice: B
          weight: 2
          why: >-
            In 1962 troops shot workers protesting over prices and pay in Novocherkassk. Never again. You
            admit that, despite the forecast, the Party is still trusted enough to keep order.
        social:
          choice: B
          weight: 3
          why: >-
            Pensioners and large families would pay for the planners’ mistakes. Defend them, but know that a
            freeze earns less thanks than forecast: cheap meat is little use if there is none.
        entrepreneurs:
          choice: A
          weight: 3
          why: >-
            Nobody will produce more food at a loss. Honest prices would save twice what the Party expects.
            Act now, because much bigger bills are coming.
  - - title: Stalin’s crimes
      background: >-
        1988. Under Stalin, millions were shot, starved or sent to labour camps. Much of this has never been
        admitted. Editors want to print banned books, and families want to know what happened.
      policies: {A: Keep the Stalin years under censorship, B: Let the press tell the truth about Stalin}
      party: B
      advice: There should be no blank pages in our history. By condemning Stalin, we return to Lenin.
      A: [-1, 1, 0, -1]
      B: [1, -1, 0, 1]
      estimates: {A: [-1, 0, 0, -1], B: [2, -1, 0, 1]}
      stances:
        government:
          choice: A
          weight: 2
          why: >-
            The crimes were real, but the questions will not stop at Stalin. People will ask why this Party
            should rule at all. Honesty will win less credit than forecast.
        military:
          choice: A
          weight: 2
          why: >-
            Veterans are being told that they fought for a lie, and recruits will not serve a country they are
            ashamed of. Censorship would strengthen authority, which the forecast ignores.
        social:
          choice: B
          weight: 3
          why: >-
            The dead deserve their names back, and their families deserve to know where they lie. A country
            that hides such crimes can repeat them. This is why you became activists.
        entrepreneurs:
          choice: B
          weight: 1
          why: >-
            Stalin destroyed traders and successful farmers as enemies of the people. Once that is called a
            crime, it will be harder to do the same to you.
    - title: Afghanistan
      background: >-
        1988. Soviet troops have fought for eight years to support a communist government against rebels armed
        by America and Pakistan. Over 13,000 Soviet soldiers and hundreds of thousands of Afghans have died.
      policies: {A: Bring all troops home from Afghanistan, B: Keep troops in Afghanistan}
      party: A
      advice: This war is a bleeding wound. Ending it will show the world that our new thinking is sincere.
      A: [1, 0, 1, 1]
      B: [-1, 1, -1, -2]
      estimates: {A: [1, 1, 1, 1], B: [-2, 1, -1, -1]}
      stances:
        government:
          choice: B
          weight: 1
          why: >-
            Afghans who trusted you may be killed, and other allies will doubt your word. Some troops should
            stay. The world is used to this war, so staying would cost less face than forecast.
        military:
          choice: A
          weight: 3
          why: >-
            Your soldiers win every valley and lose it again by nightfall. No army can solve this. Bring them
            home, but do not believe the claim that a retreat will add to anyone’s authority.
        social:
          choice: A
          weight: 2
          why: >-
            Sons come home in sealed zinc coffins, and Afghan villages lie in ruins. Now that people can speak
            about it, staying would anger them far more than the Party realises.
        entrepreneurs:
          choice: A
          weight: 1
          why: >-
            The war costs billions of roubles a year and puts off the Western partners you need. For once, the
            Party has its sums right.
  - - title: Lithuania breaks away
      background: >-
        1990. Lithuania, forced into the Soviet Union in 1940, has elected a parliament that declares its
        independence restored. It depends on Soviet oil and gas. Other republics are watching.
      policies: {A: Negotiate Lithuania’s independence, B: Cut Lithuania’s fuel until it backs down}
      party: B
      advice: >-
        No republic may walk out overnight. Economic pressure will uphold the constitution without bloodshed.
      A: [1, -2, 0, 1]
      B: [-2, 1, -1, 0]
      estimates: {A: [0, -2, -1, 0], B: [-1, 1, -1, 0]}
      stances:
        government:
          choice: B
          weight: 2
          why: >-
            If one republic goes, others will follow, stranding millions outside their homelands. Be warned,
            though: a blockade will look worse abroad than forecast, and talks would look better.
        military:
          choice: B
          weight: 3
          why: >-
            The Baltic coast holds your ports, your radar and your officers’ families. The forecast is right
            that letting it go would be a heavy blow to Moscow’s authority everywhere.
        social:
          choice: A
          weight: 3
          why: >-
            Lithuanians never chose to join, and now they have voted freely. You cannot claim freedom while
            denying theirs. Many Russians agree, and the forecast overlooks them.
        entrepreneurs:
          choice: A
          weight: 1
          why: >-
            Lithuanian factories supply yours, so a blockade hurts both sides. An independent neighbour would
            go on trading with you. Despite the forecast, talks would cost nothing.
    - title: The 500 Days plan
      background: >-
        1990. Output is falling and basic goods are rationed. Economists propose selling state firms and
        freeing prices within 500 days, with more power for the republics. The prime minister wants slower
        change.
      policies: {A: Move to a market slowly under state control, B: Move to a market economy in 500 days}
      party: A
      advice: >-
        A country of nearly 290 million people is no laboratory. We must reach the market without mass
        unemployment.
      A: [-1, 0, -2, -1]
      B: [1, -1, -1, -2]
      estimates: {A: [0, 0, -2, -1], B: [1, -2, -1, -2]}
      stances:
        government:
          choice: A
          weight: 3
          why: >-
            The plan would abolish your ministries before anything could replace them, and whole towns would
            lose their work. Still, another delay will make the Party look lost, which the forecast omits.
        military:
          choice: A
          weight: 2
          why: >-
            The plan would cut defence and let the republics control the taxes that pay your soldiers. You
            oppose it, though it would weaken Moscow less than the Party claims.
        social:
          choice: B
          weight: 1
          why: >-
            People cannot be free while the state is their only employer. You lean towards the plan, but the
            forecast is right: lost jobs and rising prices will hurt badly.
        entrepreneurs:
          choice: B
          weight: 3
          why: >-
            The old system has stopped working and the new one is not allowed to start. It is too late for a
            painless cure, but drifting costs twice as much as acting.
