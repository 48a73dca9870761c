title: The starting catalogue
entries:
  - name: Granary
    kind: building
    about: Keeps food through the upkeep.
    cost: {wood: 2}
    effects: [{what: preserved, amount: 3}]
  - name: Salting
    kind: technology
    about: Salted food does not spoil.
    cost: {stone: 1, food: 1}
    effects: [{what: preserved, amount: 2}]
  - name: Research facility
    kind: building
    about: Scholars make every invention likelier.
    district: industrial
    cost: {stone: 1, wood: 1}
    effects: [{what: ingenuity, amount: 2}]
  - name: Crop rotation
    kind: technology
    about: Clover and turnips put an end to the fallow year.
    district: agricultural
    roll: 3
    effects: [{what: food_yield, amount: 1}]
  - name: Irrigation
    kind: building
    about: Ditches and sluices, which are of use only on a farm.
    cost: {stone: 2}
    effects: [{what: food_yield, amount: 1}]
  - name: Deep mining
    kind: technology
    about: Pumps and props open the lower seams.
    district: mining
    cost: {wood: 2}
    roll: 3
    effects: [{what: steel_yield, amount: 1}, {what: coal_yield, amount: 1}, {what: stone_yield, amount: 1}]
  - name: Muskets
    kind: technology
    about: All your soldiers shoot before they close.
    district: industrial
    cost: {steel: 2, coal: 1}
    roll: 4
    effects: [{what: attack_bonus, amount: 1}, {what: defence_bonus, amount: 1}]
  - name: Cannon
    kind: unit
    about: Slow to cast, and a match for any wall.
    district: industrial
    needs: muskets
    cost: {steel: 2, coal: 1}
    effects: [{what: attack_bonus, amount: 2}]
  - name: Cavalry
    kind: unit
    about: Horses, and a swordsman to ride each.
    district: agricultural
    cost: {swordsmen: 1, food: 1}
    effects: [{what: attack_bonus, amount: 1}]
  - name: Walls
    kind: building
    about: They stand for whoever holds the tile.
    cost: {stone: 2}
    effects: [{what: defence_bonus, amount: 1}]
  - name: Church
    kind: building
    about: It feeds nobody, and its founder is remembered.
    district: industrial
    cost: {stone: 3, wood: 2}
    effects: [{what: points, amount: 2}]
  - name: Printing press
    kind: building
    about: Pamphlets spread your name, and other people’s ideas.
    district: industrial
    cost: {steel: 1, wood: 2}
    effects: [{what: ingenuity, amount: 1}, {what: points, amount: 1}]
  - name: Harbour
    kind: building
    about: Foreign ships bring better prices to the market that has it.
    district: commercial
    cost: {wood: 2, stone: 1}
    effects: [{what: exchange_rate, amount: -1}]
  - name: Thugs
    kind: unit
    about: Cheap to hire, and quick to run when attacked.
    district: red_light
    cost: {food: 1}
    effects: [{what: defence_bonus, amount: -1}]
  - name: Spying
    about: Learn what the owner of a tile holds.
    district: red_light
    roll: 2
    effects: [{what: books, who: target}]
  - name: Sabotage
    about: Stop a tile’s work, and burn what is built on it.
    district: red_light
    cost: {coal: 1}
    roll: 4
    effects: [{what: stop}, {what: raze}]
