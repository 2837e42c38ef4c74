//! The web console. Its pages are made on the server, from the report's own templates, and work with no script.

mod assets;
mod boards;
mod jobs;
mod pages;
mod playing;
mod sessions;
mod survey;
mod visit;

use std::path::Path;
use std::sync::Arc;

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::map_response;
use axum::response::Redirect;
use axum::routing::{get, post};
pub use pages::launch::{Choice, Menu};
use parking_lot::Mutex;
pub use playing::tell;
use tiltyard_input::Problem;
use tiltyard_live::State;
use tiltyard_oversight::Survey;
use tiltyard_report::Templates;
use tiltyard_runs::{Error, Store};
use tiltyard_web::{Access, Need, not_found};

use crate::boards::Boards;
use crate::jobs::Jobs;
use crate::pages::{agents, appeals, approvals, episode, job, launch, policy, reports, runs, traffic};
use crate::sessions::Sessions;
use crate::visit::{act, show};

const MOST_IDLE_STORES: usize = 4;

pub struct Console {
    access: Access,
    menu: Menu,
    templates: Templates,
    sessions: Sessions,
    jobs: Jobs,
    boards: Boards,
    survey: Mutex<Survey>,
    idle_stores: Mutex<Vec<Store>>,
}

impl Console {
    /// `port` keeps apart the cookies of consoles on one host. Health alerts are posted to `webhook`.
    pub fn open(
        access: Access,
        menu: Menu,
        port: u16,
        webhook: Option<String>,
    ) -> Result<Arc<Self>, Problem> {
        let unmade = |fault| Problem::new("", format!("cannot start the console: {fault}"), "try again");
        let console = Arc::new(Self {
            access,
            menu,
            templates: assets::templates().map_err(unmade)?,
            sessions: Sessions::new(port),
            jobs: Jobs::default(),
            boards: Boards::default(),
            survey: Mutex::default(),
            idle_stores: Mutex::default(),
        });
        survey::watch(&console, webhook).map_err(unmade)?;
        Ok(console)
    }

    pub fn router(self: &Arc<Self>) -> Router {
        let asset =
            |kind: &'static str, text: String| get(move || async move { ([(CONTENT_TYPE, kind)], text) });
        Router::new()
            .route("/", get(Redirect::to("/ui")))
            .route("/ui/", get(Redirect::to("/ui")))
            .route("/ui/console.css", asset("text/css; charset=utf-8", assets::style()))
            .route("/ui/console.js", asset("text/javascript; charset=utf-8", assets::SCRIPT.to_owned()))
            .route("/ui/sign-in", post(sessions::sign_in).get(Redirect::to("/ui")))
            .route("/ui/sign-out", act(Need::OWN, sessions::sign_out))
            .route("/ui", show(Need::OWN, runs::home))
            .route("/ui/runs", show(Need::VIEWER, runs::list))
            .route("/ui/runs/{id}", show(Need::VIEWER, runs::one))
            .route("/ui/runs/{id}/report", show(Need::VIEWER, runs::report))
            .route("/ui/runs/{id}/impact", show(Need::VIEWER, reports::impact))
            .route("/ui/runs/{id}/profile", show(Need::VIEWER, runs::profile))
            .route("/ui/runs/{id}/bundle", act(Need::VIEWER, runs::bundle))
            .route("/ui/compare", show(Need::VIEWER, runs::compare))
            .route("/ui/new", show(Need::ADMIN, launch::form).merge(act(Need::ADMIN, launch::run)))
            .route("/ui/jobs/{id}", show(Need::VIEWER, job::one))
            .route("/ui/jobs/{id}/cancel", act(Need::ADMIN, job::cancel))
            .route("/ui/traffic", show(Need::OWN, traffic::list))
            .route("/ui/traffic/pair", show(Need::OWN, episode::pair))
            .route("/ui/events/{id}", show(Need::OWN, episode::at_event))
            .route("/ui/episodes/{id}", show(Need::OWN, episode::one))
            .route("/ui/episodes/{id}/rewind", act(Need::ADMIN, launch::rewind))
            .route("/ui/episodes/{id}/blame", act(Need::ADMIN, launch::blame))
            .route("/ui/episodes/{id}/appeal", act(Need::OWN, appeals::file))
            .route("/ui/approvals", show(Need::OWN, approvals::inbox))
            .route("/ui/approvals/{id}", act(Need::APPROVER, approvals::answer))
            .route("/ui/agents", show(Need::OWN, agents::list))
            .route("/ui/agents/{id}", show(Need::OWN, agents::one).merge(act(Need::ADMIN, agents::change)))
            .route("/ui/appeals", show(Need::OWN, appeals::list))
            .route("/ui/appeals/{id}", act(Need::APPROVER, appeals::rule))
            .route("/ui/policy", show(Need::VIEWER, policy::show).merge(act(Need::ADMIN, policy::share)))
            .route("/ui/health", show(Need::OWN, reports::health))
            .route("/ui/controls", show(Need::VIEWER, reports::controls))
            .route("/ui/acts", show(Need::VIEWER, reports::acts))
            .route("/ui/{*id}", show(Need::OWN, |_| Err(not_found("page"))))
            .route("/metrics", show(Need::VIEWER, reports::metrics))
            .layer(map_response(assets::protected))
            .with_state(Arc::clone(self))
    }

    /// Interrupts the jobs that are running. Each keeps what it has finished.
    pub fn close(&self) {
        self.jobs.cancel_all();
    }

    /// Each request has a store to itself, so that a slow page holds up no other.
    fn take_store(&self) -> Result<Store, Error> {
        let idle = self.idle_stores.lock().pop();
        idle.map_or_else(|| Store::open(self.home()), Ok)
    }

    fn put_back(&self, store: Store) {
        let mut idle = self.idle_stores.lock();
        if idle.len() < MOST_IDLE_STORES {
            idle.push(store);
        }
    }

    fn state(&self) -> &State {
        self.access.gateway.state()
    }

    fn home(&self) -> &Path {
        &self.access.gateway.settings().home
    }
}
