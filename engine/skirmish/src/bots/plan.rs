//! What sets one built-in player apart from another.

use gyoji_core::Stream;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    Easy,
    Normal,
    Hard,
    Rush,
    Economy,
    Defence,
    /// It does nothing.
    Idle,
}

impl Bot {
    pub const ALL: [Self; 7] = [
        Self::Easy,
        Self::Normal,
        Self::Hard,
        Self::Rush,
        Self::Economy,
        Self::Defence,
        Self::Idle,
    ];

    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard", "rush", "economy", "defence", "idle"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|bot| bot.name() == name)
    }
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub think_ms: u32,
    /// For each mine, and for lumber in all.
    pub miners: usize,
    pub choppers: usize,
    /// How many barracks it builds for each hall.
    pub barracks: usize,
    pub towers: usize,
    /// With so many soldiers, it builds an altar; it takes a second mine, and with twice as many a third.
    pub altar_at: Option<usize>,
    pub expands_at: Option<usize>,
    /// The worth of the army with which it first attacks, and how much more it wants each time.
    pub wave: i32,
    pub wave_growth: i32,
    /// It casts spells, aims its ranged soldiers, hunts creeps, and leaves a fight that it is losing.
    pub is_skilled: bool,
}

impl Plan {
    pub fn of(bot: Bot, rng: &mut Stream) -> Option<Self> {
        let normal = Self {
            think_ms: 1500,
            miners: 5,
            choppers: 2,
            barracks: 2,
            towers: 0,
            altar_at: Some(4),
            expands_at: None,
            wave: 2000,
            wave_growth: 300,
            is_skilled: false,
        };
        let skilled = Self { think_ms: 600, is_skilled: true, ..normal };
        let plan = match bot {
            Bot::Idle => return None,
            Bot::Easy => Self {
                think_ms: 3000,
                miners: 3,
                choppers: 1,
                barracks: 1,
                altar_at: None,
                wave: 900,
                wave_growth: 100,
                ..normal
            },
            Bot::Normal => normal,
            Bot::Hard => Self {
                choppers: 3,
                towers: 1,
                altar_at: Some(0),
                expands_at: Some(16),
                wave: 3000,
                ..skilled
            },
            Bot::Rush => {
                Self { choppers: 1, altar_at: None, wave: 600, wave_growth: 400, ..skilled }
            }
            Bot::Economy => {
                Self { choppers: 3, altar_at: Some(2), expands_at: Some(0), wave: 5000, ..skilled }
            }
            Bot::Defence => {
                Self { choppers: 3, towers: 2, altar_at: Some(0), wave: 4000, ..skilled }
            }
        };
        // The plan is varied at random, so that no two of a bot's matches are alike.
        Some(Self { wave: plan.wave * (75 + rng.below(51) as i32) / 100, ..plan })
    }
}
