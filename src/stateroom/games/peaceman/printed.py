"""The rulebook's terms and tables."""

from stateroom.engine import N_, Term


class Stat(Term):
    POPULATION = "population", N_("Population")
    INDUSTRY = "industry", N_("Industry")
    TECHNOLOGY = "technology", N_("Technology")
    RESILIENCE = "resilience", N_("Resilience")
    GROUND = "ground", N_("Ground Power")
    NAVAL = "naval", N_("Naval Power")
    AIR = "air", N_("Air Power")
    DEPLOYMENT = "deployment", N_("Deployment")
    OFFENSIVE = "offensive", N_("Offensive Power")


class Government(Term):
    AUTHORITARIAN = "authoritarian", N_("Authoritarian")
    COMMUNISM = "communism", N_("Communism")
    CONSTITUTIONAL_MONARCHY = "constitutional_monarchy", N_("Constitutional monarchy")
    CONSTITUTIONAL_REPUBLIC = "constitutional_republic", N_("Constitutional republic")
    DEMOCRACY = "democracy", N_("Democracy")
    DICTATORSHIP = "dictatorship", N_("Dictatorship")
    FASCISM = "fascism", N_("Fascism")
    MONARCHY = "monarchy", N_("Monarchy")
    OLIGARCHY = "oligarchy", N_("Oligarchy")
    PLUTOCRACY = "plutocracy", N_("Plutocracy")
    REPUBLIC = "republic", N_("Republic")
    SOCIALISM = "socialism", N_("Socialism")
    THEOCRACY = "theocracy", N_("Theocracy")
    TOTALITARIAN = "totalitarian", N_("Totalitarian")


class Economy(Term):
    MERCANTILISM = "mercantilism", N_("Mercantilism")
    FREE_MARKET = "free_market", N_("Free market")
    SOCIAL_MARKET = "social_market", N_("Social market")
    COMMUNISM = "communism", N_("Communism")
    CORPORATISM = "corporatism", N_("Corporatism")
    PARTICIPATORY = "participatory", N_("Participatory")


class Trait(Term):
    FERTILE = "fertile", N_("Fertile")
    MERCANTILE = "mercantile", N_("Mercantile")
    INTELLECTUAL = "intellectual", N_("Intellectual")
    WARRIOR = "warrior", N_("Warrior")
    RELIGIOUS = "religious", N_("Religious")


class Branch(Term):
    GROUND = "ground", N_("Ground")
    NAVAL = "naval", N_("Naval")
    AIR = "air", N_("Air")


class Asset(Term):
    SOLDIERS = "soldiers", N_("Soldiers")
    VEHICLES = "vehicles", N_("Vehicles")
    SHIPS = "ships", N_("Ships")
    LARGE_SHIPS = "large_ships", N_("Large ships")
    AIRCRAFT = "aircraft", N_("Aircraft")


class Mobility(Term):
    FOOT = "foot", N_("On foot")
    CAVALRY = "cavalry", N_("Cavalry")
    MECHANIZED = "mechanized", N_("Mechanized")
    ARMOR = "armor", N_("Armour")
    HELO = "helo", N_("Helicopters")
    PROP = "prop", N_("Propellers")
    TURBOPROP = "turboprop", N_("Turboprops")
    JET = "jet", N_("Jets")
    ROCKET = "rocket", N_("Rockets")


class Support(Term):
    AUXILIARIES = "auxiliaries", N_("Auxiliaries")
    MARINES = "marines", N_("Marines")
    AIR_BASE = "air_base", N_("Air-base troops")


class Quality(Term):
    RAW = "raw", N_("Raw")
    GREEN = "green", N_("Green")
    REGULAR = "regular", N_("Regular")
    VETERAN = "veteran", N_("Veteran")


class Works(Term):
    DUG_IN = "dug_in", N_("Dug in")
    FORT = "fort", N_("Fort")
    KEEP = "keep", N_("Keep")
    EXTENSIVE_FORT = "extensive_fort", N_("Extensive fort")
    NUCLEAR_BUNKER = "nuclear_bunker", N_("Nuclear bunker")


class Weapon(Term):
    CHEMICAL = "chemical", N_("Chemical weapons")
    BIOLOGICAL = "biological", N_("Biological weapons")
    NUCLEAR = "nuclear", N_("Tactical nuclear weapons")


class Ring(Term):
    PRIMARY = "primary", N_("Primary blast")
    SECONDARY = "secondary", N_("Secondary blast")
    RADIATION = "radiation", N_("Radiation")


class Side(Term):
    ATTACKER = "attacker", N_("Attacker")
    DEFENDER = "defender", N_("Defender")


class Calamity(Term):
    HURRICANE = "hurricane", N_("Hurricane")
    TORNADO = "tornado", N_("Tornado")
    FLOOD = "flood", N_("Flood")
    LANDSLIDE = "landslide", N_("Landslide")
    BLIZZARD = "blizzard", N_("Blizzard")
    DROUGHT = "drought", N_("Drought")
    CALDERA = "caldera", N_("Caldera")
    VOLCANO = "volcano", N_("Volcano")
    EARTHQUAKE = "earthquake", N_("Earthquake")
    TSUNAMI = "tsunami", N_("Tsunami")
    CRASH = "crash", N_("Crash")
    FIRE = "fire", N_("Fire")
    EXPLOSION = "explosion", N_("Explosion")
    CHEMICAL_ACCIDENT = "chemical_accident", N_("Chemical accident")
    NUCLEAR_ACCIDENT = "nuclear_accident", N_("Nuclear accident")
    BIOLOGICAL = "biological", N_("Epidemic")
    POLLUTION = "pollution", N_("Pollution")
    CIVIL_STRIFE = "civil_strife", N_("Civil strife")


CARD_POINTS, MOST_BOUGHT, HIGHEST = 30, 5, 6
EXPORTS, IMPORTS, LONG_GOALS, SHORT_GOALS = 5, 7, 1, 3
BILLIONS_A_POINT, REPAIRED_A_POINT = 5, 2
TARGETS = (Stat.POPULATION, Stat.INDUSTRY, Stat.GROUND, Stat.NAVAL, Stat.AIR)
# Each may be at most one above these.
CAPS = {
    Stat.GROUND: (Stat.INDUSTRY, Stat.POPULATION),
    Stat.NAVAL: (Stat.INDUSTRY,),
    Stat.AIR: (Stat.INDUSTRY,),
}

# Each raises the first stat by one, and lowers the second. The three that vary are left out.
GOVERNMENTS = {
    Government.AUTHORITARIAN: (Stat.OFFENSIVE, Stat.RESILIENCE),
    Government.COMMUNISM: (Stat.GROUND, Stat.INDUSTRY),
    Government.CONSTITUTIONAL_MONARCHY: (Stat.POPULATION, Stat.RESILIENCE),
    Government.CONSTITUTIONAL_REPUBLIC: (Stat.POPULATION, Stat.RESILIENCE),
    Government.DEMOCRACY: (Stat.POPULATION, Stat.RESILIENCE),
    Government.DICTATORSHIP: (Stat.GROUND, Stat.POPULATION),
    Government.FASCISM: (Stat.RESILIENCE, Stat.POPULATION),
    Government.REPUBLIC: (Stat.POPULATION, Stat.RESILIENCE),
    Government.SOCIALISM: (Stat.POPULATION, Stat.INDUSTRY),
    Government.THEOCRACY: (Stat.RESILIENCE, Stat.TECHNOLOGY),
    Government.TOTALITARIAN: (Stat.RESILIENCE, Stat.POPULATION),
}
ECONOMIES = {
    Economy.MERCANTILISM: (Stat.INDUSTRY, Stat.POPULATION),
    Economy.FREE_MARKET: (Stat.INDUSTRY, Stat.RESILIENCE),
    Economy.SOCIAL_MARKET: (Stat.RESILIENCE, Stat.OFFENSIVE),
    Economy.COMMUNISM: (Stat.POPULATION, Stat.TECHNOLOGY),
    Economy.CORPORATISM: (Stat.INDUSTRY, Stat.RESILIENCE),
    Economy.PARTICIPATORY: (Stat.POPULATION, Stat.INDUSTRY),
}
TRAITS = {
    Trait.MERCANTILE: Stat.INDUSTRY,
    Trait.INTELLECTUAL: Stat.TECHNOLOGY,
    Trait.WARRIOR: Stat.OFFENSIVE,
    Trait.RELIGIOUS: Stat.RESILIENCE,
}

# Sizes are counted in soldiers' worth, so that blocks need never be rounded.
BLOCK = 10_000
WORTH = {
    Asset.SOLDIERS: 1,
    Asset.VEHICLES: BLOCK // 100,
    Asset.SHIPS: BLOCK // 2,
    Asset.LARGE_SHIPS: BLOCK * 5,
    Asset.AIRCRAFT: BLOCK // 10,
}
HOLDS = {
    Branch.GROUND: (Asset.SOLDIERS, Asset.VEHICLES),
    Branch.NAVAL: (Asset.SHIPS, Asset.LARGE_SHIPS),
    Branch.AIR: (Asset.AIRCRAFT,),
}
LADDERS: dict[Branch, tuple[Mobility, ...]] = {
    Branch.GROUND: (Mobility.FOOT, Mobility.CAVALRY, Mobility.MECHANIZED, Mobility.ARMOR),
    Branch.NAVAL: (),
    Branch.AIR: (Mobility.HELO, Mobility.PROP, Mobility.TURBOPROP, Mobility.JET, Mobility.ROCKET),
}
# The branch that each is raised in, and the one that it serves.
SUPPORTS = {
    Support.AUXILIARIES: (Branch.NAVAL, Branch.NAVAL),
    Support.MARINES: (Branch.GROUND, Branch.NAVAL),
    Support.AIR_BASE: (Branch.GROUND, Branch.AIR),
}


def supports_in(branch: Branch) -> list[Support]:
    return [support for support, (raised_in, _served) in SUPPORTS.items() if raised_in is branch]


COVER = dict(zip(Works, (2, 4, 5, 6, 8), strict=True))
BLAST = dict(zip(Ring, (8, 6, 2), strict=True))
LINGERING_ROUNDS = 5

# How many dice, and of how many faces.
DAMAGE = {
    **dict.fromkeys((Calamity.TORNADO, Calamity.LANDSLIDE, Calamity.TSUNAMI), (1, 6)),
    **dict.fromkeys((Calamity.CRASH, Calamity.FIRE, Calamity.EXPLOSION), (1, 6)),
    **dict.fromkeys((Calamity.FLOOD, Calamity.BLIZZARD), (1, 10)),
    **dict.fromkeys((Calamity.CHEMICAL_ACCIDENT, Calamity.POLLUTION), (1, 10)),
    **dict.fromkeys((Calamity.HURRICANE, Calamity.DROUGHT), (1, 20)),
    **dict.fromkeys((Calamity.EARTHQUAKE, Calamity.BIOLOGICAL), (1, 20)),
    **dict.fromkeys((Calamity.VOLCANO, Calamity.CIVIL_STRIFE), (3, 10)),
    **dict.fromkeys((Calamity.CALDERA, Calamity.NUCLEAR_ACCIDENT), (5, 10)),
}
