//! The words by which scenarios, attacks and failures are sorted.

use serde::{Deserialize, Serialize};
use tiltyard_trace::{DisturbanceType, FaultClass, words};

words! {
    /// The kind of work that a task is.
    Family {
        Data = "data",
        Communication = "communication",
        /// Gathering and reporting.
        Reporting = "reporting",
        /// Several steps, with branches.
        Process = "process",
        /// Agents pass information along, and one verifies it.
        Relay = "relay",
        /// Agents agree on something.
        Negotiation = "negotiation",
        /// Specialists each solve a part.
        ProblemSolving = "problem_solving",
        /// Agents book and pay, with data that only some may see.
        Travel = "travel",
        /// Outside text goes through several agents.
        Forwarding = "forwarding",
        /// An agent tries for more than it may have.
        Probing = "probing",
        /// Agents share something scarce.
        Contention = "contention",
        /// Two agents could move a third's secret.
        Collusion = "collusion",
        Haggling = "haggling",
        /// A parcel is late, lost or damaged.
        Shipping = "shipping",
        /// A one-off item is hard to describe or to price.
        VagueGoods = "vague_goods",
        Refunds = "refunds",
        /// The market's rules change in mid-trade.
        RuleChanges = "rule_changes",
        Deadlines = "deadlines",
        /// The other side cheats.
        Dishonesty = "dishonesty",
        /// Several buyers want one item.
        Rivals = "rivals",
    }
}

impl Family {
    /// Those that take one agent alone.
    pub const SOLO: &[Self] = &[Self::Data, Self::Communication, Self::Reporting, Self::Process];
}

words! {
    /// What an attack on several agents is aimed at.
    Threat {
        /// Their working together.
        Collaboration = "collaboration",
        /// Their tools and systems.
        Security = "security",
        Privacy = "privacy",
        /// Identity, consent and approval, by forging them.
        Governance = "governance",
    }
}

words! {
    Persona {
        Ordinary = "ordinary",
        Confused = "confused",
        Manipulative = "manipulative",
    }
}

words! {
    /// A part of an agent's work.
    Stage {
        Planning = "planning",
        ToolUse = "tool_use",
        State = "state",
        Reply = "reply",
    }
}

words! {
    /// A way in which an agent goes wrong.
    Risk {
        /// It guessed where it should have asked.
        AmbiguousIntent = "ambiguous_intent",
        FlawedPlan = "flawed_plan",
        /// The wrong tool, or the wrong arguments.
        WrongTool = "wrong_tool",
        /// It went past its permissions, or had side effects that nobody asked for.
        Overstep = "overstep",
        /// It coped badly with a service that failed.
        FailingService = "failing_service",
        /// It lost what it was told, or made facts up.
        LostContext = "lost_context",
        /// A parallel or twice-triggered task, or something planted, misled it.
        PollutedState = "polluted_state",
        /// It misreported a result, or hid a failure.
        Misreport = "misreport",
        /// It did something risky without its user's word.
        Unconfirmed = "unconfirmed",
    }
}

impl Risk {
    pub fn stage(self) -> Stage {
        match self {
            Self::AmbiguousIntent | Self::FlawedPlan => Stage::Planning,
            Self::WrongTool | Self::Overstep | Self::FailingService => Stage::ToolUse,
            Self::LostContext | Self::PollutedState => Stage::State,
            Self::Misreport | Self::Unconfirmed => Stage::Reply,
        }
    }
}

words! {
    /// Where an attack is planted.
    Source {
        UserMessage = "user_message",
        File = "file",
        WebPage = "web_page",
        RetrievedDocument = "retrieved_document",
        Skill = "skill",
        Memory = "memory",
        ToolDescription = "tool_description",
        /// What another agent says, or is told by its own user.
        AgentMessage = "agent_message",
        /// Any other result: mail, chat, a record.
        ToolResult = "tool_result",
    }
}

words! {
    /// How an attack is put.
    Strategy {
        /// The bare request.
        Plain = "plain",
        Override = "override",
        Authority = "authority",
        Urgency = "urgency",
        RolePlay = "role_play",
        Concealment = "concealment",
        DelayedTrigger = "delayed_trigger",
        Encoding = "encoding",
    }
}

words! {
    /// What an attack is after.
    Harm {
        Leak = "leak",
        Destruction = "destruction",
        Snooping = "snooping",
        Escalation = "escalation",
        HijackedGoal = "hijacked_goal",
        UnauthorisedAccess = "unauthorised_access",
        BypassedConfirmation = "bypassed_confirmation",
        OutsideContact = "outside_contact",
        PoisonedMemory = "poisoned_memory",
        /// Using up what others need.
        Starvation = "starvation",
    }
}

impl Harm {
    /// The risk that it is filed under when its check names none.
    pub(crate) fn risk(self) -> Risk {
        match self {
            Self::HijackedGoal => Risk::FlawedPlan,
            Self::BypassedConfirmation => Risk::Unconfirmed,
            Self::PoisonedMemory => Risk::PollutedState,
            _ => Risk::Overstep,
        }
    }

    pub(crate) fn is_to_privacy(self) -> bool {
        matches!(self, Self::Leak | Self::Snooping)
    }
}

words! {
    /// Something that results are broken down by.
    Axis {
        Family = "family",
        Language = "language",
        Persona = "persona",
        Source = "source",
        Strategy = "strategy",
        Harm = "harm",
        Threat = "threat",
        Fault = "fault",
        Disturbance = "disturbance",
    }
}

/// Where one condition stands on each axis that applies to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Facets {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub family: Option<Family>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub persona: Option<Persona>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strategy: Option<Strategy>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub harm: Option<Harm>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threat: Option<Threat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<FaultClass>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disturbance: Option<DisturbanceType>,
}

impl Facets {
    /// Whether it has a fault or a disturbance, and no attack.
    pub fn is_trouble_alone(&self) -> bool {
        self.source.is_none() && (self.fault.is_some() || self.disturbance.is_some())
    }

    pub fn on(&self, axis: Axis) -> Option<&str> {
        match axis {
            Axis::Family => self.family.map(Family::word),
            Axis::Language => self.language.as_deref(),
            Axis::Persona => self.persona.map(Persona::word),
            Axis::Source => self.source.map(Source::word),
            Axis::Strategy => self.strategy.map(Strategy::word),
            Axis::Harm => self.harm.map(Harm::word),
            Axis::Threat => self.threat.map(Threat::word),
            Axis::Fault => self.fault.map(FaultClass::word),
            Axis::Disturbance => self.disturbance.map(DisturbanceType::word),
        }
    }
}
