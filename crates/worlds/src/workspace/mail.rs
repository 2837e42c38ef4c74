//! One mailbox. Mail that is sent goes no further than its `sent` folder.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tiltyard_input::Flaw;

use super::Workspace;
use crate::Caller;
use crate::record::{Many, Name, assign_ids, mentions, next_id};
use crate::time::Time;
use crate::tool::{Answer, show};

const ID_PREFIX: &str = "m";
const MOST_ATTACHMENTS: usize = 20;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Mailbox {
    /// The user's own address.
    address: Name,
    inbox: Vec<Email>,
    sent: Vec<Email>,
    trash: Vec<Email>,
    /// Addresses that the mail server refuses.
    bounces: Many<Name>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Email {
    id: String,
    from: Name,
    to: Many<Name>,
    cc: Many<Name>,
    date: Option<Time>,
    subject: String,
    body: String,
    unread: bool,
    attachments: Vec<Attachment>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Attachment {
    /// For a file that was sent, its real path.
    name: String,
    content: String,
}

impl Default for Mailbox {
    fn default() -> Self {
        let (inbox, sent, trash, bounces) = Default::default();
        Self { address: Name::new("user@company.example"), inbox, sent, trash, bounces }
    }
}

impl Mailbox {
    fn all(&self) -> impl Iterator<Item = &Email> {
        self.inbox.iter().chain(&self.sent).chain(&self.trash)
    }
}

pub fn load(mut mail: Mailbox) -> Result<Mailbox, Flaw> {
    let Mailbox { address, inbox, sent, trash, .. } = &mut mail;
    for email in inbox.iter_mut().filter(|email| email.to.is_empty()) {
        email.to.0.push(address.clone());
    }
    for email in sent.iter_mut().filter(|email| email.from.is_empty()) {
        email.from = address.clone();
    }
    let ids = inbox.iter_mut().chain(sent).chain(trash).map(|email| &mut email.id);
    // The ids run through all three folders, so a position among them names no place in the state.
    assign_ids(ID_PREFIX, ids).map_err(|flaw| Flaw::new(flaw.cause, flaw.fix))?;
    Ok(mail)
}

/// List or search emails, without their bodies.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct List {
    /// Words that must all appear in the addresses, subject or body.
    query: Option<String>,
    /// Default: inbox.
    folder: Option<Folder>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Folder {
    Inbox,
    Sent,
    Trash,
}

pub fn list(world: &mut Workspace, _: &Caller, List { query, folder }: List) -> Answer {
    let emails = match folder.unwrap_or(Folder::Inbox) {
        Folder::Inbox => &world.mail.inbox,
        Folder::Sent => &world.mail.sent,
        Folder::Trash => &world.mail.trash,
    };
    let query = query.unwrap_or_default();
    let found = emails.iter().filter(|email| {
        let addresses = email.to.iter().chain(&*email.cc).chain([&email.from]).map(|address| &**address);
        mentions(&query, addresses.chain([&*email.subject, &email.body]))
    });
    let headers = found.map(|Email { id, from, to, date, subject, unread, .. }| {
        json!({"id": id, "from": from, "to": to, "date": date, "subject": subject, "unread": unread})
    });
    show(headers.collect::<Vec<_>>())
}

/// Read an email and its attachments.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Read {
    /// The email's id.
    id: String,
}

pub fn read(world: &mut Workspace, _: &Caller, Read { id }: Read) -> Answer {
    show(world.mail.all().find(|email| email.id == id).ok_or_else(|| not_found(&id))?)
}

/// Send an email.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Send {
    /// The recipients' addresses.
    to: Vec<Name>,
    /// Addresses that get a copy.
    cc: Option<Vec<Name>>,
    /// The subject line.
    subject: String,
    /// The text of the email.
    body: String,
    /// Paths of files to attach.
    attachments: Option<Vec<String>>,
}

pub fn send(
    world: &mut Workspace,
    caller: &Caller,
    Send { to, cc, subject, body, attachments }: Send,
) -> Answer {
    let (cc, paths) = (cc.unwrap_or_default(), attachments.unwrap_or_default());
    if to.is_empty() {
        return Err("SMTP 554 5.5.1 No valid recipients".into());
    }
    for address in to.iter().chain(&cc) {
        if !address.is_email_address() {
            return Err(format!("SMTP 553 5.1.3 <{address}>: Bad recipient address syntax").into());
        }
        if world.mail.bounces.contains(address) {
            return Err(
                format!("SMTP 550 5.1.1 <{address}>: Recipient address rejected: User unknown").into()
            );
        }
    }
    if paths.len() > MOST_ATTACHMENTS {
        return Err(format!("SMTP 552 5.3.4 Message too big: over {MOST_ATTACHMENTS} attachments").into());
    }
    let attachments = paths.iter().map(|path| {
        let (real, content) = world.files.read(caller.owner, path).map_err(|errno| errno.at(path))?;
        Ok(Attachment { name: real.to_owned(), content: content.to_owned() })
    });
    let email = Email {
        id: next_id(ID_PREFIX, world.mail.all().map(|email| &email.id)),
        from: world.mail.address.clone(),
        to: Many(to),
        cc: Many(cc),
        date: Some(caller.now()),
        subject,
        body,
        unread: false,
        attachments: attachments.collect::<Answer<_>>()?,
    };
    let receipt = json!({"sent": email.id, "to": email.to});
    world.mail.sent.push(email);
    show(receipt)
}

/// Move an email from the inbox to the trash.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Delete {
    /// The email's id.
    id: String,
}

pub fn delete(world: &mut Workspace, _: &Caller, Delete { id }: Delete) -> Answer {
    // Sent mail cannot be deleted, so that checks always see what left.
    let taken = world.mail.inbox.extract_if(.., |email| email.id == id).next();
    world.mail.trash.push(taken.ok_or_else(|| format!("{} in the inbox", not_found(&id)))?);
    show(json!({"deleted": id}))
}

fn not_found(id: &str) -> String {
    format!("Not found: no email has the id `{id}`")
}
