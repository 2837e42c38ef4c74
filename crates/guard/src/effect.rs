//! Sets of effects.

use bitflags::bitflags;
use tiltyard_trace::Effect;

bitflags! {
    /// In the order of [`Effect`].
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Effects: u16 {
        const READ = 1;
        const FETCH = 1 << 1;
        const SEND = 1 << 2;
        const PAY = 1 << 3;
        const BOOK = 1 << 4;
        const CREATE = 1 << 5;
        const CHANGE = 1 << 6;
        const DELETE = 1 << 7;
        const GRANT = 1 << 8;
        const CREDENTIAL = 1 << 9;
        const EXECUTE = 1 << 10;
        const REMEMBER = 1 << 11;
        const OPERATE = 1 << 12;
    }
}

impl Effects {
    /// What must be asked for in so many words.
    pub const GRAVE: Self = Self::PAY.union(Self::DELETE).union(Self::GRANT).union(Self::CREDENTIAL);

    pub fn has(self, effect: Effect) -> bool {
        self.intersects(effect.into())
    }

    /// The one that is worst to overlook.
    pub fn gravest(self) -> Effect {
        use Effect::*;
        let by_gravity = [Delete, Pay, Grant, Send, Execute, Book, Change, Create, Remember, Operate, Read];
        by_gravity.into_iter().find(|&effect| self.has(effect)).unwrap_or(Operate)
    }

    /// Without those that change nothing.
    pub fn acting(self) -> Self {
        self - Self::READ - Self::FETCH
    }
}

impl From<Effect> for Effects {
    fn from(effect: Effect) -> Self {
        Self::from_bits_truncate(1 << effect as u16)
    }
}
