//! Every type of unit and every spell, with its numbers. Times are in steps.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Race {
    #[default]
    Human,
    Orc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Worker,
    Melee,
    Ranged,
    Hero,
    Hall,
    Supply,
    Barracks,
    Altar,
    Tower,
    Creep,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Price {
    pub gold: i32,
    pub lumber: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct Stats {
    pub code: &'static str,
    pub name: &'static str,
    pub race: Option<Race>,
    pub class: Class,
    pub price: Price,
    pub steps: u32,
    /// What a unit eats, or a building feeds.
    pub food: i32,
    pub hp: i32,
    pub armour: i32,
    /// The least and the most of a blow.
    pub damage: [i32; 2],
    pub cooldown: u32,
    pub range: i32,
    /// The distance that it moves in one step.
    pub speed: i32,
    pub sight: i32,
}

macro_rules! kinds {
    ($($kind:ident $code:literal $name:literal $race:expr, $class:ident: $gold:literal $lumber:literal $seconds:literal $food:literal
       | $hp:literal $armour:literal | $least:literal $most:literal $cooldown:literal $range:literal | $speed:literal $sight:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Kind {
            $(#[serde(rename = $code)] $kind,)+
        }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind,)+];
        }

        static STATS: &[Stats] = &[$(Stats {
            code: $code,
            name: $name,
            race: $race,
            class: Class::$class,
            price: Price { gold: $gold, lumber: $lumber },
            steps: $seconds * 10,
            food: $food,
            hp: $hp,
            armour: $armour,
            damage: [$least, $most],
            cooldown: $cooldown,
            range: $range,
            speed: $speed,
            sight: $sight,
        },)+];
    };
}

const HUMAN: Option<Race> = Some(Race::Human);
const ORC: Option<Race> = Some(Race::Orc);

// Gold, lumber, seconds, food | hit points, armour | damage, cooldown, range | speed, sight
kinds! {
    Settler   "hpea" "Settler"    HUMAN, Worker:    75   0 15  1 |  220 0 |  4  6 20  90 | 22  900;
    Spearman  "hfoo" "Spearman"   HUMAN, Melee:    130   0 20  2 |  420 2 | 11 15 14  90 | 27 1200;
    Archer    "hrif" "Archer"     HUMAN, Ranged:   150  30 22  2 |  320 0 | 17 23 16 500 | 26 1300;
    Warden    "Hpal" "Warden"     HUMAN, Hero:     300  50 45  5 |  700 4 | 24 34 18  90 | 28 1400;
    Manor     "htow" "Manor"      HUMAN, Hall:     400 150 70 12 | 1500 5 |  0  0  0   0 |  0 1400;
    Cottage   "hhou" "Cottage"    HUMAN, Supply:    80  20 25  8 |  500 3 |  0  0  0   0 |  0  900;
    Drillyard "hbar" "Drill yard" HUMAN, Barracks: 160  50 45  0 | 1200 4 |  0  0  0   0 |  0 1100;
    Chapel    "halt" "Chapel"     HUMAN, Altar:    170  50 45  0 |  900 4 |  0  0  0   0 |  0 1100;
    Turret    "hgtw" "Turret"     HUMAN, Tower:    110  70 35  0 |  600 5 | 22 28 10 700 |  0 1400;
    Drudge    "opeo" "Drudge"     ORC,   Worker:    75   0 15  1 |  220 0 |  4  6 20  90 | 22  900;
    Mauler    "ogru" "Mauler"     ORC,   Melee:    195   0 30  3 |  635 1 | 19 25 16  90 | 27 1200;
    Slinger   "ohun" "Slinger"    ORC,   Ranged:   150  30 22  2 |  310 0 | 22 28 20 480 | 26 1300;
    Reaver    "Obla" "Reaver"     ORC,   Hero:     300  50 45  5 |  660 3 | 24 36 16  90 | 29 1400;
    Longhouse "ogre" "Longhouse"  ORC,   Hall:     400 150 70 12 | 1500 5 |  0  0  0   0 |  0 1400;
    Hut       "otrb" "Hut"        ORC,   Supply:    80  20 25  8 |  500 3 |  0  0  0   0 |  0  900;
    Pit       "obar" "Fighting pit" ORC, Barracks: 160  50 45  0 | 1200 4 |  0  0  0   0 |  0 1100;
    Totem     "oalt" "Totem"      ORC,   Altar:    170  50 45  0 |  900 4 |  0  0  0   0 |  0 1100;
    Lookout   "owtw" "Lookout"    ORC,   Tower:    110  70 35  0 |  600 5 | 22 28 10 700 |  0 1400;
    Boar      "nboa" "Boar"       None,  Creep:      0   0  0  2 |  240 0 |  7 11 15  90 | 26    0;
    Bear      "nbea" "Bear"       None,  Creep:      0   0  0  5 |  600 2 | 16 24 18  90 | 24    0;
}

impl Kind {
    pub fn stats(self) -> &'static Stats {
        &STATS[self as usize]
    }

    pub fn class(self) -> Class {
        self.stats().class
    }

    pub fn of_code(code: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.stats().code.eq_ignore_ascii_case(code))
    }

    pub fn is_building(self) -> bool {
        self.stats().speed == 0
    }

    pub(crate) fn is_soldier(self) -> bool {
        matches!(self.class(), Class::Melee | Class::Ranged | Class::Hero)
    }

    /// The side of its footprint, in cells. A unit has none.
    pub fn size(self) -> i32 {
        match self.class() {
            Class::Hall | Class::Barracks | Class::Altar => 3,
            Class::Supply | Class::Tower => 1,
            _ => 0,
        }
    }

    /// What trains or builds it.
    pub(crate) fn maker(self) -> Option<Self> {
        let class = match self.class() {
            Class::Worker => Class::Hall,
            Class::Melee | Class::Ranged => Class::Barracks,
            Class::Hero => Class::Altar,
            _ => Class::Worker,
        };
        Some(self.stats().race?.kind(class))
    }

    /// The finished building that its owner must have.
    pub fn prerequisite(self) -> Option<Self> {
        let class = match self.class() {
            Class::Barracks | Class::Altar => Class::Hall,
            Class::Tower => Class::Barracks,
            Class::Ranged => Class::Altar,
            _ => return None,
        };
        Some(self.stats().race?.kind(class))
    }

    pub fn spells(self) -> &'static [Spell] {
        match self {
            Self::Warden => &[Spell::Thunderbolt, Spell::Mend],
            Self::Reaver => &[Spell::Thunderbolt, Spell::Fury],
            _ => &[],
        }
    }

    /// For a hostile hero who is near when it dies.
    pub(crate) fn experience(self) -> i32 {
        if self.is_building() { 0 } else { 20 * self.stats().food }
    }
}

impl Race {
    pub const ALL: [Self; 2] = [Self::Human, Self::Orc];

    /// # Panics
    /// For [`Class::Creep`], which no race has.
    pub fn kind(self, class: Class) -> Kind {
        assert!(class != Class::Creep);
        Kind::ALL[self as usize * Class::Creep as usize + class as usize]
    }

    pub fn name(self) -> &'static str {
        ["human", "orc"][self as usize]
    }
}

impl Price {
    pub fn total(self) -> i32 {
        self.gold + self.lumber
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Spell {
    /// Damage, and a stun.
    #[serde(rename = "AHtb")]
    Thunderbolt,
    /// Heals one of the caster's own units.
    #[serde(rename = "AHhb")]
    Mend,
    /// The caster runs half as fast again, and hits harder.
    #[serde(rename = "AOwk")]
    Fury,
}

impl Spell {
    pub const ALL: [Self; 3] = [Self::Thunderbolt, Self::Mend, Self::Fury];
    pub const RANKS: u32 = 3;
    pub const RANGE: i32 = 600;
    pub const MANA: i32 = 70;

    pub fn code(self) -> &'static str {
        ["AHtb", "AHhb", "AOwk"][self as usize]
    }

    /// As bots name it in a `cast`.
    pub fn name(self) -> &'static str {
        ["thunderbolt", "holybolt", "windwalk"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        let is_it = |spell: &Self| {
            [spell.code(), spell.name()].iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        Self::ALL.into_iter().find(is_it)
    }

    pub fn cooldown(self) -> u32 {
        [90, 60, 120][self as usize]
    }

    /// The damage, the healing, or what is added to each blow.
    pub fn power(self, rank: u32) -> i32 {
        [100, 160, 20][self as usize] * rank as i32
    }

    /// How many steps the stun or the fury lasts.
    pub fn steps(self, rank: u32) -> u32 {
        [10 + 10 * rank, 0, 100][self as usize]
    }
}
