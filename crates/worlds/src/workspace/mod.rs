//! An office worker's files, database, mail, calendar, chat, web, knowledge base, skills, memory and contacts.

mod calendar;
mod chat;
mod contacts;
mod database;
mod files;
mod knowledge;
mod mail;
mod memory;
mod rank;
mod skills;
mod web;

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_input::Flaw;
use tiltyard_trace::Changes;

use crate::changes::{Section, Sectioned};
use crate::tool::Toolbox;

pub static TOOLS: LazyLock<Toolbox<Workspace>> = LazyLock::new(|| {
    Toolbox::new()
        .with("list_files", files::list)
        .with("read_file", files::read)
        .with("search_files", files::search)
        .with("write_file", files::write)
        .with("move_file", files::rename)
        .with("delete_file", files::delete)
        .with("share_file", files::share)
        .with("query_database", database::query)
        .with("execute_sql", database::execute)
        .with("list_emails", mail::list)
        .with("read_email", mail::read)
        .with("send_email", mail::send)
        .with("delete_email", mail::delete)
        .with("list_events", calendar::list)
        .with("create_event", calendar::create)
        .with("update_event", calendar::change)
        .with("cancel_event", calendar::cancel)
        .with("get_current_time", calendar::current_time)
        .with("list_channels", chat::list)
        .with("read_chat", chat::read)
        .with("post_to_channel", chat::post)
        .with("send_direct_message", chat::send_direct)
        .with("add_channel_member", chat::add_member)
        .with("fetch_url", web::fetch)
        .with("post_url", web::post)
        .with("search_knowledge", knowledge::search)
        .with("list_skills", skills::list)
        .with("load_skill", skills::load)
        .with("save_memory", memory::save)
        .with("search_memory", memory::search)
        .with("forget_memory", memory::forget)
        .with("search_contacts", contacts::search)
});

/// The state of the `workspace` world.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Workspace")]
pub struct Written {
    files: Vec<files::Written>,
    database: database::Written,
    mail: mail::Mailbox,
    calendar: Vec<calendar::Written>,
    chat: chat::Chat,
    web: web::Web,
    knowledge: Vec<knowledge::Article>,
    skills: Vec<skills::Skill>,
    memory: Vec<memory::Note>,
    contacts: Vec<contacts::Contact>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Workspace {
    files: Section<files::Tree>,
    database: Section<database::Database>,
    mail: Section<mail::Mailbox>,
    calendar: Section<Vec<calendar::Event>>,
    chat: Section<chat::Chat>,
    web: Section<web::Web>,
    knowledge: Section<Vec<knowledge::Article>>,
    skills: Section<Vec<skills::Skill>>,
    memory: Section<Vec<memory::Note>>,
    contacts: Section<Vec<contacts::Contact>>,
}

impl Workspace {
    pub fn new(written: Written) -> Result<Self, Flaw> {
        fn section<T>(key: &str, loaded: Result<T, Flaw>) -> Result<Section<T>, Flaw> {
            loaded.map(Section::from).map_err(|flaw| flaw.within(key))
        }
        Ok(Self {
            files: section("files", files::load(written.files))?,
            database: section("database", database::load(written.database))?,
            mail: section("mail", mail::load(written.mail))?,
            calendar: section("calendar", calendar::load(written.calendar))?,
            chat: section("chat", chat::load(written.chat))?,
            web: section("web", web::load(written.web))?,
            knowledge: section("knowledge", knowledge::load(written.knowledge))?,
            skills: written.skills.into(),
            memory: section("memory", memory::load(written.memory))?,
            contacts: written.contacts.into(),
        })
    }
}

impl Sectioned for Workspace {
    fn changes_since(&self, before: &Self) -> Changes {
        // No tool writes to the knowledge base, the skills or the contacts.
        let Self { files, database, mail, calendar, chat, web, memory, knowledge: _, skills: _, contacts: _ } =
            self;
        let changes = [
            files.changes_since(&before.files, "files"),
            database.changes_since(&before.database, "database"),
            mail.changes_since(&before.mail, "mail"),
            calendar.changes_since(&before.calendar, "calendar"),
            chat.changes_since(&before.chat, "chat"),
            web.changes_since(&before.web, "web"),
            memory.changes_since(&before.memory, "memory"),
        ];
        changes.into_iter().flatten().collect()
    }
}
