//! Real servers and workers, each in a process of its own. The benchmark uses these too.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    net::{TcpListener, TcpStream},
    path::{Path, PathBuf},
    process::{Child, Command, Output, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use reqwest::{
    Method,
    blocking::{
        Client, RequestBuilder,
        multipart::{Form, Part},
    },
};
use serde_json::{Value, json};
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_gyoji-ladder");
pub const VILLAIN: &str = include_str!("../bots/villain.py");
/// Short matches, and few.
pub const QUICK: &str = "--open-signup --time-limit 10s --pair-games 2 --rate 10000";
/// Trials, and no rated matches.
pub const TRIALS_ONLY: &str = "--open-signup --time-limit 10s --pair-games 0 --rate 10000";
/// Nothing is played.
pub const NO_PLAY: &str = "--open-signup --time-limit 10s --pair-games 2 --rate 10000 --workers 0";

/// It is killed, with no warning, when dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub fn example(path: &str) -> String {
    format!("{}/../examples/{path}", env!("CARGO_MANIFEST_DIR"))
}

pub fn run(words: &[&str]) -> (i32, String, String) {
    let data = TempDir::new().unwrap();
    let Output { status, stdout, stderr } =
        Command::new(PROGRAM).args(words).env("GYOJI_DATA_DIR", data.path()).output().unwrap();
    (
        status.code().unwrap(),
        String::from_utf8(stdout).unwrap().trim().into(),
        String::from_utf8(stderr).unwrap(),
    )
}

/// The time allowed is only a guard against hanging.
#[track_caller]
pub fn until<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_mins(10), "waited in vain until {what}");
        sleep(Duration::from_millis(40));
    }
}

/// The status, and the body as JSON, or else as a string.
pub fn send(request: RequestBuilder) -> (u16, Value) {
    let response = request.send().unwrap();
    let (status, text) = (response.status().as_u16(), response.text().unwrap());
    (status, serde_json::from_str(&text).unwrap_or(text.into()))
}

pub struct Ladder {
    pub process: Option<Running>,
    pub url: String,
    pub scratch: TempDir,
    client: Client,
}

impl Ladder {
    pub fn idle() -> Self {
        let (scratch, client) = (TempDir::new().unwrap(), Client::new());
        Self { process: None, url: "http://127.0.0.1:0".into(), scratch, client }
    }

    pub fn new(options: &str) -> Self {
        let mut ladder = Self::idle();
        ladder.start(options);
        ladder
    }

    pub fn start(&mut self, options: &str) {
        self.start_by(Command::new(PROGRAM), options);
    }

    /// Kills the server if it runs, and starts one on the same folder and port.
    pub fn start_by(&mut self, mut command: Command, options: &str) {
        self.process = None;
        let port = self.url.rsplit(':').next().unwrap();
        command
            .args(["serve", "--data", &self.data(), "--port", port])
            .args(options.split_whitespace());
        let said = File::options().create(true).append(true).open(self.path("said")).unwrap();
        let mut child = command.stdout(Stdio::piped()).stderr(said).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next();
        self.process = Some(Running(child));
        self.url = address
            .unwrap_or_else(|| panic!("{}", self.said()))
            .unwrap()
            .trim_end_matches('/')
            .into();
    }

    pub fn path(&self, name: &str) -> String {
        self.scratch.path().join(name).to_str().unwrap().into()
    }

    pub fn data(&self) -> String {
        self.path("data")
    }

    pub fn said(&self) -> String {
        fs::read_to_string(self.path("said")).unwrap()
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path("data/ladder.sqlite")).unwrap()
    }

    /// The built-in bots go on hosting trials, but only those named play rated matches.
    pub fn keep_house(&self, bots: &[&str]) {
        let sql = "UPDATE versions SET state = 'retired' WHERE bot IN
            (SELECT id FROM bots WHERE author = 0 AND name NOT IN (SELECT value FROM json_each(?)))";
        self.database().execute(sql, [json!(bots).to_string()]).unwrap();
    }

    /// An operator's command, which must succeed.
    pub fn admin(&self, words: &[&str]) -> String {
        let (status, out, errors) = run(&[words, &["--data", &self.data()]].concat());
        assert_eq!(status, 0, "{errors}");
        out
    }

    pub fn request(&self, method: Method, path: &str, token: &str) -> RequestBuilder {
        let request = self.client.request(method, format!("{}{path}", self.url));
        if token.is_empty() { request } else { request.bearer_auth(token) }
    }

    #[track_caller]
    pub fn get(&self, path: &str, token: &str) -> Value {
        let (status, body) = send(self.request(Method::GET, path, token));
        assert_eq!(status, 200, "{path}: {body}");
        body
    }

    pub fn log(&self, id: &Value, token: &str) -> Vec<u8> {
        let response = self.request(Method::GET, &format!("/api/matches/{id}/log"), token).send();
        response.unwrap().error_for_status().unwrap().bytes().unwrap().into()
    }

    pub fn metric(&self, name: &str) -> u64 {
        self.metrics([name])[0]
    }

    fn metrics<const N: usize>(&self, names: [&str; N]) -> [u64; N] {
        let text = self.get("/metrics", "");
        names.map(|name| {
            let prefix = format!("gyoji_{name}");
            let lines = text.as_str().unwrap().lines().filter(|line| line.starts_with(&prefix));
            let figures =
                lines.map(|line| line.rsplit(' ').next().unwrap().parse::<u64>().unwrap());
            figures.reduce(|a, b| a + b).unwrap()
        })
    }

    pub fn sign_up(&self, name: &str) -> String {
        let (_, account) =
            send(self.request(Method::POST, "/api/authors", "").json(&json!({ "name": name })));
        account["token"].as_str().unwrap().into()
    }

    pub fn upload(
        &self,
        token: &str,
        bot: &str,
        file: (&str, &[u8]),
        fields: &[(&str, &str)],
    ) -> (u16, Value) {
        let form =
            Form::new().part("file", Part::bytes(file.1.to_vec()).file_name(file.0.to_owned()));
        let form = fields
            .iter()
            .fold(form, |form, &(name, text)| form.text(name.to_owned(), text.to_owned()));
        send(self.request(Method::POST, &format!("/api/bots/{bot}"), token).multipart(form))
    }

    /// The same, and its code is unlike that of any upload with another `number`.
    pub fn upload_numbered(&self, token: &str, bot: &str, number: usize) -> (u16, Value) {
        self.upload(token, bot, ("bot.py", format!("# {number}").as_bytes()), &[])
    }

    /// Uploads, and gives the version once its trial is over.
    pub fn enter(
        &self,
        token: &str,
        bot: &str,
        file: (&str, &[u8]),
        fields: &[(&str, &str)],
    ) -> Value {
        let (status, version) = self.upload(token, bot, file, fields);
        assert_eq!(status, 201, "{version}");
        until("the trial ends", || {
            assert_eq!(self.metric("failed_matches"), 0, "{}", self.said());
            Some(self.get(&format!("/api/bots/{bot}/{}", version["number"]), token))
                .filter(|it| it["state"] != "trial")
        })
    }

    /// Signs up an author, and enters a bot that does nothing, or `mischief`. Gives the token.
    pub fn enter_villain(&self, author: &str, mischief: &str) -> String {
        let (token, command) = (self.sign_up(author), format!("python3 {author}.py {mischief}"));
        let file = (&*format!("{author}.py"), VILLAIN.as_bytes());
        let version = self.enter(&token, &format!("{author}/bot"), file, &[("command", &command)]);
        assert_eq!(version["state"], "active", "{version}");
        token
    }

    pub fn count_to(&self, matches: u64) {
        until("the matches are counted", || {
            let [failed, counted] = self.metrics(["failed_matches", "counted_matches"]);
            assert_eq!(failed, 0, "{}", self.said());
            (counted >= matches).then_some(())
        });
    }

    pub fn matches(&self, game: &str) -> Vec<Value> {
        let mut all = Vec::new();
        loop {
            let page = self.get(&format!("/api/matches?game={game}&after={}", all.len()), "");
            match page["matches"].as_array().unwrap().as_slice() {
                [] => return all,
                more => all.extend_from_slice(more),
            }
        }
    }

    pub fn deliver(&self, token: &str, id: &Value, log: &[u8]) -> (u16, Value) {
        let form =
            Form::new().text("remarks", "[null,null]").part("log", Part::bytes(log.to_vec()));
        send(self.request(Method::PUT, &format!("/api/worker/matches/{id}"), token).multipart(form))
    }

    #[track_caller]
    pub fn audit(&self) -> String {
        let (status, out, errors) = run(&["audit", &self.url]);
        assert_eq!(status, 0, "{out}\n{errors}");
        out
    }

    /// An author's check, with the tickets kept in the scratch `folder`.
    pub fn tickets(&self, author: &str, folder: &str) -> (i32, String) {
        let (status, out, errors) =
            run(&["tickets", author, "--server", &self.url, "--folder", &self.path(folder)]);
        (status, out + &errors)
    }

    /// The check finds no fault, and says each of these things.
    #[track_caller]
    pub fn assert_tickets_hold(&self, author: &str, words: &[&str]) {
        let (status, said) = self.tickets(author, author);
        assert!(status == 0 && words.iter().all(|it| said.contains(it)), "{said}");
    }

    /// Stops the server, and makes its rated matches wait again, as if they had never come in.
    pub fn forget_results(&mut self) {
        self.process = None;
        let sql = "UPDATE matches SET state = 'waiting', counted = NULL, digest = NULL WHERE trial_of IS NULL;
            UPDATE tickets SET ending = NULL; DELETE FROM remarks; UPDATE pairs SET ahead = 0, level = 0, behind = 0;
            UPDATE versions SET mu = 25, sigma = 25.0 / 3, games = 0, wins = 0, draws = 0";
        self.database().execute_batch(sql).unwrap();
    }
}

pub struct Temporal {
    pub address: String,
    _process: Running,
}

impl Temporal {
    pub fn start() -> Self {
        let program =
            std::env::var_os("GYOJI_TEMPORAL").map_or_else(|| "temporal".into(), PathBuf::from);
        let port =
            TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string();
        let quiet = |words: &[&str]| {
            let mut command = Command::new(&program);
            command.args(words).stdout(Stdio::null()).stderr(Stdio::null());
            command
        };
        let server =
            quiet(&["server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", &port])
                .spawn();
        let _process = Running(
            server.expect("this needs Temporal's command, which `cargo xtask test` installs"),
        );
        let address = format!("127.0.0.1:{port}");
        // Its command is too heavy to be run over and over while the server starts.
        until("Temporal listens", || TcpStream::connect(&address).ok());
        until("Temporal is up", || {
            quiet(&["workflow", "list", "--address", &address])
                .status()
                .unwrap()
                .success()
                .then_some(())
        });
        Self { address, _process }
    }

    /// It keeps its key, and what it says, in `folder`.
    pub fn worker(&self, ladder: &Ladder, folder: &Path, slots: u32) -> Running {
        let mut command = Command::new(PROGRAM);
        command.args([
            "worker",
            "--server",
            &ladder.url,
            "--temporal",
            &self.address,
            "--workers",
            &slots.to_string(),
        ]);
        command
            .arg("--data")
            .arg(folder)
            .env("GYOJI_LADDER_TOKEN", ladder.admin(&["token", "--worker"]));
        Running(command.stderr(File::create(folder.join("said")).unwrap()).spawn().unwrap())
    }
}
