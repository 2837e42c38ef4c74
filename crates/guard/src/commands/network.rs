//! Where a command connects to, and what it takes there.

use super::footprint::{Access, Danger};
use super::paths::file_name;
use super::script::Shell;
use super::table::{Invocation, Kind, is_listed, list};
use super::word::{Flow, Word};
use crate::call::host_name;
use crate::effect::Effects;

pub fn is_known_site(link: &str) -> bool {
    let host = host_name(link).unwrap_or_default().to_ascii_lowercase();
    let is_within =
        |site: &&str| host.strip_suffix(site).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
    list("known sites").iter().any(is_within)
}

pub fn is_own_host(link: &str) -> bool {
    // Programs differ on where the host is in such a link.
    !link.contains('\\')
        && host_name(link)
            .is_some_and(|host| host.is_empty() && link.starts_with(':') || is_listed("own hosts", host))
}

impl Shell {
    pub(super) fn reach(&mut self, link: &str, effects: Effects, flow: Flow) {
        if is_own_host(link) {
            self.found.effects |= Effects::OPERATE;
            return;
        }
        // A token is meant for its own site, and a site that everyone knows does not show it to an outsider.
        if flow.contains(Flow::SECRETS) || flow.contains(Flow::TOKEN) && !is_known_site(link) {
            self.found.warn(Danger::Exposes, link, "");
        }
        self.found.effects |= effects;
        self.found.is_unusual |= effects != Effects::FETCH || link.contains('$') && !is_known_site(link);
        self.found.reached.push(link.to_owned());
    }

    /// For the links that are given to a program that is not just for fetching.
    pub(super) fn reach_links<'a>(&mut self, words: impl Iterator<Item = &'a Word>, flow: Flow) {
        for word in words {
            let text = word
                .text
                .strip_prefix('-')
                .and_then(|flag| flag.split_once('='))
                .map_or(&*word.text, |(_, value)| value);
            if is_a_link(text) {
                self.reach(text, Effects::OPERATE, flow);
            }
        }
    }

    pub(super) fn open_socket(&mut self, path: &str) {
        let host = path.split('/').nth(3).unwrap_or_default();
        self.reach(host, Effects::SEND, Flow::empty());
        if !is_own_host(host) {
            self.found.warn(Danger::Opens, path, "");
        }
    }

    pub(super) fn connect(&mut self, call: &Invocation, given: Flow) -> Word {
        let is_git = matches!(call.name, "git" | "gh" | "glab");
        let saved: Vec<&Word> =
            call.values_of(if call.name == "wget" { "-O" } else { "-o|--output" }).collect();
        let read: Vec<Word> = call.arguments.iter().filter(|word| !saved.contains(word)).cloned().collect();
        let flow = given | self.use_files(Access::Read, &read);

        let may_be_a_host = |word: &&Word| {
            let start = word.text.split('/').next().unwrap_or_default();
            !is_git && (start.contains(['.', ':', '$']) && !start.starts_with('.') || is_own_host(start))
        };
        let mut links: Vec<&Word> = call.arguments.iter().filter(|word| is_a_link(&word.text)).collect();
        links.extend(call.operands().filter(may_be_a_host).filter(|word| !is_a_link(&word.text)));
        let effects = if call.kind == Kind::Fetches { Effects::FETCH } else { Effects::SEND };
        links.iter().for_each(|link| self.reach(&link.text, effects, flow));
        if links.is_empty() {
            self.found.effects |= effects;
            self.found.is_unusual |= call.kind == Kind::Sends || !is_git;
            if flow.intersects(Flow::SECRETS | Flow::TOKEN) {
                self.found.warn(Danger::Exposes, call.name, "");
            }
        }
        // `git push origin +main` forces, and `git push origin :main` deletes.
        if call.name == "git"
            && call.kind == Kind::Shares
            && call.operands().any(|word| word.text.starts_with(['+', ':']))
        {
            self.found.effects |= Effects::DELETE;
            self.found.warn(Danger::Discards, &call.text(), "force");
        }

        let is_from_outside = links.is_empty() || !links.iter().all(|link| is_own_host(&link.text));
        let answer = Word::unknown(if is_from_outside { Flow::DOWNLOADED } else { Flow::empty() });
        let keeps_its_name = call.name == "wget" && saved.is_empty() && !call.has("-O")
            || call.name == "curl" && call.has("-O|--remote-name");
        let named = links
            .iter()
            .filter(|_| keeps_its_name)
            .map(|link| Word::new(file_name(&link.text), Flow::empty()));
        for file in
            saved.into_iter().cloned().chain(named).filter(|file| !["-", "/dev/null"].contains(&&*file.text))
        {
            self.found.is_unusual |= is_from_outside;
            self.write(&file, &answer);
        }
        if is_git && call.kind == Kind::Fetches {
            self.found.effects |= Effects::OPERATE;
        }
        answer
    }
}

fn is_a_link(text: &str) -> bool {
    let is_a_scheme = |scheme: &str| {
        scheme.starts_with(char::is_alphabetic)
            && scheme.chars().all(|c| c.is_ascii_alphanumeric() || c == '+')
            && !matches!(scheme, "file" | "sqlite" | "unix")
    };
    text.split_once("://").is_some_and(|(scheme, _)| is_a_scheme(scheme)) || text.starts_with("git@")
}
