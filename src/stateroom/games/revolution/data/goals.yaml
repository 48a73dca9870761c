# Goals that are ready priced. A seat can score each once.
smallholder: {text: Own two tiles, points: 2, conditions: [{figure: tiles, amount: 2}]}
landlord: {text: Own four tiles, points: 5, conditions: [{figure: tiles, amount: 4}]}
estate: {text: Own three connected tiles, points: 4, conditions: [{figure: connected, amount: 3}]}
breadbasket: {text: Own two farms, points: 4, conditions: [{figure: tiles, what: agricultural, amount: 2}]}
mine_owner: {text: Own all the mines, points: 8, conditions: [{figure: share, what: mining, amount: 100}]}
kingpin: {text: Own all the red-light districts, points: 8, conditions: [{figure: share, what: red_light, amount: 100}]}
usurper: {text: Take a capital, points: 6, conditions: [{figure: tiles, what: capital}]}
statesman: {text: Hold office for three rounds, points: 3, conditions: [{figure: rounds_in_office, amount: 3}]}
rebel: {text: Take part in an uprising, points: 2, conditions: [{figure: uprisings}]}
survivor: {text: Survive an uprising that you join, points: 3, conditions: [{figure: uprisings_survived}]}
regicide: {text: See a revolutionary deposed, points: 3, conditions: [{figure: depositions}]}
hoarder: {text: Hold eight goods, points: 3, conditions: [{figure: goods, amount: 8}]}
larder: {text: Hold five food, points: 3, conditions: [{figure: goods, what: food, amount: 5}]}
captain: {text: Have three units, points: 3, conditions: [{figure: units, amount: 3}]}
general: {text: Have the largest army, points: 4, conditions: [{figure: largest_army}]}
victor: {text: Win three battles, points: 4, conditions: [{figure: victories, amount: 3}]}
peacemaker: {text: See three rounds of peace, points: 2, conditions: [{figure: peace, amount: 3}]}
provider: {text: See an upkeep at which nobody starves, points: 4, conditions: [{figure: plenty}]}
lawgiver: {text: Get two laws passed, points: 2, conditions: [{figure: laws_passed, amount: 2}]}
reformer: {text: Get a law repealed, points: 3, conditions: [{figure: laws_repealed}]}
builder: {text: Build something, points: 3, conditions: [{figure: built}]}
inventor: {text: Be first to a technology, points: 4, conditions: [{figure: discoveries}]}
merchant: {text: Trade with three seats, points: 3, conditions: [{figure: partners, amount: 3}]}
mastermind: {text: Commit two crimes unexposed, points: 4, conditions: [{figure: crimes, amount: 2}]}
