# Effects are [face, authority, wealth, populace].
title: The Republic of Calvessa
setting: >-
  Calvessa is an invented country of busy ports and copper-rich highlands. The Unity Party has ruled it since
  independence forty years ago, and its founding President is growing old.
guidance: >-
  Citizens, forty years ago Calvessa was a colony with one hospital and no university. Foreigners took our
  copper and set coast against highland. The Unity Party ended that. While our neighbours have suffered coups
  and civil wars, we have had peace.

  Our work is unfinished. The nation must light its homes, pay its way and never beg again. The Party has
  chosen a line on each question, and the Planning Office has forecast the results as well as it can. If the
  whole council advises otherwise, the President will listen. Those who stand with us will rise. Those who sow
  division will be relieved of their duties.
tracks:
  face: {name: Face, about: The Party’s good name at home and abroad}
  authority: {name: Authority, about: How far the capital’s orders are obeyed}
  wealth: {name: Wealth, about: The treasury and the trade that fills it}
  populace: {name: Populace, about: How content people are on the coast and in the highlands}
factions:
  government:
    name: Ministers
    about: The cabinet, civil servants and district governors
    brief: >-
      You run the ministries and the twelve districts of Calvessa. Most of you were village children whom the
      Party sent to school, and you owe your posts to the President in person. In your lifetime, the share of
      people who can read has risen from one in five to four in five. You did that, with very little money.

      You want to finish building the nation: one set of laws, good roads and electricity in every home. You
      believe that this takes steady leadership and plans that outlast a bad year. You fear a struggle for
      power that would split the Party into coast and highland camps, and sweep you out of office. You meet
      the ambassadors and read the foreign press, so watch Face.

      The army is loyal, but you prefer it in its barracks. Merchants pay for your plans and hide what they
      can from your tax collectors. Campaigners know the villages better than your governors do, yet seem to
      oppose everything you build. Find out what each of them needs most, and make them pay for it with votes.
  military:
    name: Army
    about: The heirs of the fighters who won independence
    brief: >-
      You lead the army that grew out of the war of independence. It is the one place where young people from
      the coast and the highlands eat, train and live together. Your engineers build bridges, and your lorries
      reach villages that no minister has ever seen. Unlike the armies next door, you have never seized power,
      and you are proud of that.

      You want a Calvessa that depends on nobody. Your founders died to get foreigners out, and you distrust
      any gift or contract that lets them back in. You fear a highland revolt, armed from across the border.
      You fear almost as much being used as a police force, because your soldiers might refuse to fire on
      their own cousins. Your garrisons know where orders are really obeyed, so watch Authority.

      Ministers make promises and leave you to handle the consequences. Merchants would sell anything, perhaps
      even the country. Campaigners are naive about security, but they are honest. Your oath is to the
      republic as well as the Party. If the two pull apart, move only when the whole council moves with you.
  social:
    name: Campaigners
    about: Trade unions, teachers, students and village councils
    brief: >-
      You are union organisers, teachers, students and village elders. Your parents cheered the Party at
      independence, and you learnt about justice in the schools it built. Now you ask why the highlands, which
      produce the country’s wealth, still have its poorest homes. More than half of all Calvessans are under
      twenty-five, and old victories mean little to them.

      You want fair pay, a say for local people and leaders who obey their own constitution. You fear prison,
      where several of your friends already are. You fear an uprising too, since the poor would do the dying
      and a general might take the prize. People tell you things that they would never tell a governor. Their
      patience is shorter than the Party imagines, so watch Populace, and look ahead.

      Merchants will join you in defending the law, then fight you over wages. Ministers often mean well, but
      think of people as numbers in a plan. Ordinary soldiers come from the same villages as you do. You
      cannot win every cause. Decide which you could bear to lose, and trade those for the rest.
  entrepreneurs:
    name: Merchants
    about: Mine owners, shippers, bankers and market traders
    brief: >-
      You own the mines, ships, banks and market stalls of Calvessa. Many of you started with one lorry or a
      borrowed boat. Your taxes provide two thirds of the state’s income, yet the Party’s speeches still treat
      profit as something left over from colonial days.

      You want low costs, reliable transport and laws that stay the same from one year to the next. Copper
      sells at the world price, whatever it costs you to dig, and buyers can always go elsewhere. You fear
      that a government short of money will print it, or simply seize your firms. You fear riots as well,
      since your warehouses would burn first. You know the real price of the Party’s projects, so watch
      Wealth.

      Ministers hand out the licences, and some expect a favour in return. The army guards your property, but
      sees a spy in every foreign investor. Campaigners want honest government, as you do, and also want you
      to pay for everything. You are the best bargainers in the room. Remember that a promise is only worth
      something while the other side still needs you.
rounds:
  - - title: The Great Dam
      background: >-
        The capital suffers daily power cuts. A dam on the River Oss would end them in ten years, but would
        flood a highland valley where 40,000 people live.
      policies: {A: Build the dam and clear the valley, B: Cancel the dam and save the money}
      party: A
      advice: The dam will light the nation and show the world what we can build. Foreign loans will cover it.
      A: [1, 1, -1, -1]
      B: [-1, -1, 1, 0]
      estimates: {A: [2, 1, 0, -1], B: [-1, -1, 0, 0]}
      stances:
        government:
          choice: A
          weight: 3
          why: >-
            Clinics cannot keep medicines cold without electricity, and you have promised this dam for years.
            It will impress the world, though pictures of flooded villages will spoil some of the forecast
            glory.
        military:
          choice: A
          weight: 1
          why: >-
            The dam brings a good road and a garrison to the highlands. Cancelling it would teach every valley
            that the capital gives way to protests.
        social:
          choice: B
          weight: 3
          why: >-
            Families would lose their fields and their ancestors’ graves to light somebody else’s city.
            Cancelling wins no thanks in the capital, but building makes lasting enemies.
        entrepreneurs:
          choice: B
          weight: 1
          why: >-
            You need power, but not in ten years’ time. The forecast forgets the interest on the loans.
            Building will drain the treasury, and cancelling would free real money.
    - title: Language in schools
      background: >-
        All lessons are taught in the coastal language. A third of children speak Highland at home, and many
        of them leave school early. Their parents are asking for a change.
      policies: {A: Teach only in the coastal language, B: Let schools teach in Highland too}
      party: B
      advice: Children learn best in the language of home. A confident nation can speak with two voices.
      A: [-1, 1, 0, -1]
      B: [1, 0, 0, 1]
      estimates: {A: [-1, 0, 0, -1], B: [1, 0, 0, 1]}
      stances:
        government:
          choice: A
          weight: 2
          why: >-
            You have neither the teachers nor the books, and children without the coastal language will be
            shut out of good jobs. You accept that a refusal will look bad abroad.
        military:
          choice: A
          weight: 2
          why: >-
            Soldiers must all understand the same order. Two languages today could mean two countries
            tomorrow. Keeping to one would tighten the capital’s hold, which the forecast misses.
        social:
          choice: B
          weight: 2
          why: >-
            Six-year-olds are punished for using the only words they know. This costs little and would earn
            goodwill that the Party is going to need later.
        entrepreneurs:
          choice: B
          weight: 1
          why: >-
            You need workers who can read a safety notice and keep accounts, in any language. It makes no
            difference to the treasury, so this is a vote you can trade.
  - - title: The copper strike
      background: >-
        Miners have stopped work and blocked the railway after a tunnel collapse killed thirty people. They
        demand higher pay and safer pits. Copper earns half of Calvessa’s export income.
      policies: {A: Send troops to reopen the mines, B: Make the owners meet the miners’ demands}
      party: B
      advice: >-
        The miners marched with us for independence. A generous settlement will cost less than a massacre.
      A: [-2, 1, 1, -2]
      B: [0, -1, -1, 1]
      estimates: {A: [-1, 1, 0, -2], B: [0, 0, -1, 1]}
      stances:
        government:
          choice: B
          weight: 1
          why: >-
            You dislike rewarding an illegal blockade. But foreign cameras are already at the mines, and one
            shot would shame the Party far more than the forecast allows.
        military:
          choice: B
          weight: 2
          why: >-
            Your soldiers have brothers down those pits, and you will not make them choose. Still, the
            forecast is too kind: giving in will encourage others to defy the state.
        social:
          choice: B
          weight: 3
          why: >-
            The miners warned about that tunnel for a year. They are asking to come home alive, with enough to
            feed their children. If you abandon them, nobody will trust you again.
        entrepreneurs:
          choice: A
          weight: 3
          why: >-
            These demands would close the weaker mines and cost thousands of jobs. Clear the railway first,
            then discuss safety. Getting copper moving would bring in money that the forecast ignores.
    - title: The harbour lease
      background: >-
        A foreign power offers to rebuild Calvessa’s crumbling main harbour in return for running it for fifty
        years. It will also equip the coastguard. Local dockers expect to lose their jobs.
      policies: {A: Lease the harbour to the foreign power, B: Keep the harbour and repair it ourselves}
      party: A
      advice: >-
        We gain a modern port and new patrol boats at another country’s expense. The flag above it stays ours.
      A: [-1, 1, 1, -1]
      B: [1, 0, -1, 0]
      estimates: {A: [0, 1, 2, -1], B: [0, 0, -1, 0]}
      stances:
        government:
          choice: A
          weight: 1
          why: >-
            The rent would pay for a lot of schools. But the Party of independence will be mocked for signing,
            and admired for refusing. The forecast shows neither.
        military:
          choice: B
          weight: 3
          why: >-
            Your founders died taking that harbour. First come foreign cranes, then foreign warships. The
            patrol boats would help you to catch smugglers, but they are not worth fifty years.
        social:
          choice: B
          weight: 1
          why: >-
            Dockers will lose their work, and nobody has been allowed to read the contract. Each grievance
            like this uses up a little more of the people’s patience.
        entrepreneurs:
          choice: A
          weight: 3
          why: >-
            Ships wait three weeks to unload, and your customers are leaving. You must have this port,
            although you know that the treasury will gain only half of what is forecast.
  - - title: The President’s last term
      background: >-
        The constitution says that the President, now 78, must retire next year. He has no agreed successor.
        His supporters want to change the rule, and students are gathering to defend it.
      policies: {A: Keep the term limit so the President retires, B: Change the law so the President can stay}
      party: B
      advice: >-
        Only the father of the nation is trusted by both coast and highland. This is no time for experiments.
      A: [2, -1, 0, 1]
      B: [-2, 1, 0, -2]
      estimates: {A: [1, -2, 0, 1], B: [-1, 1, 0, -2]}
      stances:
        government:
          choice: B
          weight: 3
          why: >-
            Without him the Party may split, and your posts go with him. Privately, you know that clinging on
            will look worse than forecast, and that a graceful exit would be admired even more.
        military:
          choice: A
          weight: 1
          why: >-
            You swore to uphold the constitution, and he cannot live for ever. A planned handover would be
            unsettling, but you could keep order more easily than the Party fears.
        social:
          choice: A
          weight: 3
          why: >-
            If the highest law can be changed for one man, no law protects anyone. The young have never known
            another leader. Believe the forecast this time: they will be furious.
        entrepreneurs:
          choice: A
          weight: 2
          why: >-
            Nobody trusts a contract in a country that rewrites its constitution on demand. It makes no
            difference to this year’s accounts, but you invest for the next twenty.
    - title: The drought
      background: >-
        The rains have failed and grain is running short. Foreign agencies offer free food, provided that
        their own staff hand it out and can travel and report freely.
      policies: {A: Refuse food aid and let the army ration grain, B: Accept food aid on the agencies’ terms}
      party: A
      advice: >-
        Calvessa feeds its own. With fair rations and discipline, we shall reach the next harvest owing
        nothing to anyone.
      A: [1, 1, -1, -2]
      B: [-1, -1, 1, 1]
      estimates: {A: [1, 1, -1, -1], B: [-2, -1, 1, 0]}
      stances:
        government:
          choice: B
          weight: 2
          why: >-
            Your governors exaggerated the grain stocks, and you will be blamed when the stores run out.
            Asking for help is embarrassing, but only half as much as the Party fears.
        military:
          choice: A
          weight: 3
          why: >-
            Across the border, aid convoys ended up feeding rebels, and the agencies never left. Your lorries
            can reach every village. Whoever hands out the food governs the country.
        social:
          choice: B
          weight: 2
          why: >-
            Children are already missing meals. Rationing will cause twice the anger that is forecast, and
            people will be grateful to any government that lets the food in.
        entrepreneurs:
          choice: B
          weight: 1
          why: >-
            Free grain will undercut some of your traders. Even so, it is better than watching the state spend
            its last foreign currency on emergency imports.
