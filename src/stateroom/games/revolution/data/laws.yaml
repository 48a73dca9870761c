# Laws to start from. "self" stands for the author, "target" for a seat, tile or law that the author picks.
harvest_share:
  title: A share of each harvest
  clauses: [{kind: tax, who: citizens, good: food, amount: 50, percent: true, to: revolutionaries}]
treasury:
  title: A treasury with two signatures
  clauses:
    - {kind: treasury, who: revolutionaries, signatures: 2}
    - {kind: tax, who: everyone, good: steel, amount: 1, to: government}
poor_relief:
  title: Surplus food for the hungry
  clauses: [{kind: tax, who: everyone, good: food, amount: 100, percent: true, to: hungry, occasion: upkeep}]
arms_limit:
  title: A cap on units
  clauses: [{kind: cap, who: citizens, figure: units, most: 2}]
land_limit:
  title: A cap on tiles
  clauses: [{kind: cap, who: everyone, figure: tiles, most: 3}]
sword_licence:
  title: A licence to make swords
  clauses: [{kind: forbid, who: citizens, action: produce, what: swordsmen, permit: revolutionaries}]
safe_capitals:
  title: No attacks on capitals
  clauses: [{kind: forbid, who: everyone, action: attack, what: capital}]
truce:
  title: A truce of two rounds
  rounds: 2
  clauses: [{kind: forbid, who: everyone, action: attack, against: everyone}]
land_grants:
  title: Consent to take neutral land
  clauses: [{kind: forbid, who: citizens, action: attack, what: neutral, permit: revolutionaries}]
seizure:
  title: A mine seized for compensation
  clauses: [{kind: seize, tile: target, to: self, good: food, compensation: 2}]
price_ceiling:
  title: A ceiling on the price of food
  clauses: [{kind: cap, who: everyone, figure: price, what: food, most: 2}]
market_duty:
  title: A duty on exchanges
  clauses: [{kind: tax, who: citizens, good: steel, amount: 1, to: revolutionaries, occasion: exchange}]
embargo:
  title: An embargo
  clauses: [{kind: forbid, who: everyone, action: deal, against: target}]
vice_ban:
  title: A ban on red-light work
  clauses: [{kind: forbid, who: everyone, action: produce, what: red_light}]
fines:
  title: A fine for exposed crimes
  clauses: [{kind: tax, who: everyone, good: food, amount: 2, to: revolutionaries, occasion: crime}]
majority:
  title: Laws by majority
  clauses: [{kind: set, who: everyone, value: majority, number: 51}]
franchise:
  title: A vote for every landowner
  clauses:
    - {kind: allow, who: everyone, action: veto, when: {figure: tiles, amount: 1}}
    - {kind: set, who: everyone, value: majority, number: 51}
sheriff:
  title: An elected sheriff
  clauses:
    - {kind: office, who: everyone, name: Sheriff, term: 2}
    - {kind: allow, who: sheriff, action: inspect}
curfew:
  title: Fewer actions for citizens
  clauses: [{kind: cap, who: citizens, figure: actions, most: 1}]
right_of_way:
  title: Passage for government armies
  clauses: [{kind: allow, who: revolutionaries, action: march}]
levy:
  title: A levy of swordsmen
  clauses: [{kind: tax, who: citizens, good: swordsmen, amount: 1, to: revolutionaries, occasion: round}]
currency:
  title: A paper currency
  clauses: [{kind: currency, who: everyone, name: Crowns, amount: 5}]
open_books:
  title: Open books
  clauses: [{kind: allow, who: everyone, action: read_books}]
guild:
  title: A guild of swordsmiths
  clauses:
    - {kind: society, who: everyone, name: Guild}
    - {kind: forbid, who: everyone, action: produce, what: swordsmen}
    - {kind: allow, who: guild, action: produce, what: swordsmen}
    - {kind: tax, who: guild, good: steel, amount: 1, to: revolutionaries, occasion: round}
lottery:
  title: A lottery
  clauses:
    - {kind: society, who: everyone, name: Gamblers}
    - {kind: office, who: gamblers, name: Winner, term: 1, by_lot: true}
    - {kind: tax, who: gamblers, good: food, amount: 1, to: winner, occasion: round}
exile:
  title: An exile of two rounds
  rounds: 2
  clauses:
    - {kind: forbid, who: target, action: produce}
    - {kind: forbid, who: target, action: attack}
    - {kind: forbid, who: target, action: deal}
repeal:
  title: A repeal
  clauses: [{kind: repeal, law: target}]
