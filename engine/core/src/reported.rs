//! How much a log keeps of what a provider reported. The referee cuts a report to these limits, and
//! the verifier refuses one that passes them.

use crate::{Finish, Json, Message, ProviderReport, REPLY_BYTES_MAX, Reply, Usage, start_within};

const MODEL_BYTES_MAX: usize = 128;
const HOST_BYTES_MAX: usize = 48;
const REQUEST_ID_BYTES_MAX: usize = 96;
pub const REASONING_BYTES_MAX: usize = 256 << 10;

const CUT_NAME_MARK: &str = "…";
/// The most that the mark of a cut in reasoning takes in a log.
const CUT_REASONING_MARK_BYTES: usize = 48;

impl Reply {
    /// As [`Reply::new`], for a model. Thought blocks do not count toward the limit on its length.
    pub fn of_model(text: String, finish: Finish, usage: Usage, report: ProviderReport) -> Self {
        let mut whole = Self { finish, reported: Some(report.into()), text, usage };
        if whole.text.len() > REPLY_BYTES_MAX {
            whole.set_reasoning_apart();
        }
        Self { reported: whole.reported, ..Self::new(whole.text, finish, usage) }
    }

    /// Reads a reply from a transcript of any game.
    pub fn read(logged: Json<'_>) -> Result<Self, Message> {
        let reply: Self = logged.decode("reply")?;
        reply.reported.as_deref().map_or(Ok(()), ProviderReport::check_limits)?;
        Ok(reply)
    }

    /// Moves the thought blocks out of the text and into the report, where they can be cut without
    /// harm to the answer.
    pub fn set_reasoning_apart(&mut self) {
        let (reasoning, text) = (self.reasoning(), self.without_reasoning());
        if text != self.text {
            (self.reported.get_or_insert_default().reasoning, self.text) = (reasoning, text);
        }
    }
}

impl ProviderReport {
    pub fn check_limits(&self) -> Result<(), Message> {
        let members = [
            ("host", &self.host, HOST_BYTES_MAX),
            ("model", &self.model, MODEL_BYTES_MAX),
            ("reasoning", &self.reasoning, REASONING_BYTES_MAX),
            ("request_id", &self.request_id, REQUEST_ID_BYTES_MAX),
        ];
        for (member, text, most) in members {
            if text.as_ref().is_some_and(|text| text.len() > most) {
                return Err(message!(
                    "transcript.report_too_long",
                    "a reply's reported.{member} has more than {most} bytes, its limit",
                    member,
                    most
                ));
            }
        }
        Ok(())
    }

    /// Makes the report fit to be logged, with at most `reasoning_room` bytes of the log for its
    /// reasoning beside the mark of a cut.
    pub fn fit(&mut self, reasoning_room: usize) {
        self.model = fit_name(self.model.as_deref().map(without_folders), MODEL_BYTES_MAX);
        self.host = fit_name(self.host.as_deref(), HOST_BYTES_MAX);
        self.request_id = fit_name(self.request_id.as_deref(), REQUEST_ID_BYTES_MAX);
        self.reasoning = self.reasoning.take().map(|it| fit_reasoning(it, reasoning_room));
    }
}

fn fit_name(name: Option<&str>, most: usize) -> Option<String> {
    let name = name.map(str::trim).filter(|name| !name.is_empty())?;
    Some(if start_within(name, most) == name {
        name.into()
    } else {
        start_within(name, most - CUT_NAME_MARK.len()).to_owned() + CUT_NAME_MARK
    })
}

/// A local server may name its model by the path of a file, whose folders would give away the user's
/// name. A hosted model's name can have slashes too, as in `meta-llama/llama-4`, and is left whole.
fn without_folders(model: &str) -> &str {
    const SEPARATORS: [char; 2] = ['/', '\\'];
    const FILE_ENDINGS: [&str; 4] = [".gguf", ".bin", ".safetensors", ".llamafile"];
    let model = model.trim();
    let is_path = model.starts_with(['/', '~', '.'])
        || model.contains('\\')
        || model.contains(":/")
        || FILE_ENDINGS.iter().any(|ending| model.to_ascii_lowercase().ends_with(ending));
    let last_part = model.trim_end_matches(SEPARATORS).rsplit(SEPARATORS).next();
    last_part.filter(|_| is_path).unwrap_or(model)
}

/// The middle is what goes, since reasoning begins with the question and ends with the decision.
fn fit_reasoning(reasoning: String, room: usize) -> String {
    if reasoning.len() <= REASONING_BYTES_MAX && start_within(&reasoning, room) == reasoning {
        return reasoning;
    }
    let half = room.min(REASONING_BYTES_MAX - CUT_REASONING_MARK_BYTES) / 2;
    let start = start_within(&reasoning, half);
    let backwards = String::from_iter(reasoning[start.len()..].chars().rev().take(half));
    let end = &reasoning[reasoning.len() - start_within(&backwards, half).len()..];
    let mark = format!("[… {} bytes cut …]", reasoning.len() - start.len() - end.len());
    let pieces = [start, &mark, end].into_iter().filter(|piece| !piece.is_empty());
    Vec::from_iter(pieces).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::canonical;

    fn fitted(mut report: ProviderReport, room: usize) -> ProviderReport {
        report.fit(room);
        report
    }

    fn all_of(text: &str) -> ProviderReport {
        let text = || Some(text.to_owned());
        let (host, model, reasoning, request_id) = (text(), text(), text(), text());
        ProviderReport { host, model, reasoning, request_id, ..ProviderReport::default() }
    }

    #[test]
    fn a_path_loses_its_folders_and_a_hosted_models_name_is_left_whole() {
        let model = |name: &str| fitted(all_of(name), 0).model.unwrap();
        for (path, kept) in [
            ("/home/ann/models/qwen3-8b.gguf", "qwen3-8b.gguf"),
            (" /Users/ann/mlx/Qwen3-8B/ ", "Qwen3-8B"),
            ("~/ann/Qwen3-8B", "Qwen3-8B"),
            ("../ann/Qwen3-8B", "Qwen3-8B"),
            (r"C:\Users\ann\qwen3.gguf", "qwen3.gguf"),
            ("D:/ann/Qwen3-8B", "Qwen3-8B"),
            ("file:///home/ann/Qwen3-8B", "Qwen3-8B"),
            ("ann/models/Qwen3.GGUF", "Qwen3.GGUF"),
        ] {
            assert_eq!(model(path), kept);
        }
        for name in
            ["gpt-5-2025-08-07", "qwen3:8b", "accounts/fireworks/models/kimi", "z-ai/glm:free"]
        {
            assert_eq!(model(name), name);
        }
        assert_eq!(fitted(all_of(" "), 0).model, None);
    }

    #[test]
    fn an_answer_after_thoughts_that_pass_the_limit_of_a_reply_is_kept() {
        let of = |text| Reply::of_model(text, Finish::Complete, Usage::default(), all_of("Hm."));
        let long = "x".repeat(REPLY_BYTES_MAX + 1);
        let reply = of(format!("<think>{long}</think>{{}}"));
        assert_eq!((reply.finish, &*reply.text), (Finish::Complete, "{}"));
        assert_eq!(reply.reasoning(), Some(format!("Hm.\n\n{long}")));
        assert_eq!(of("<think>x</think>{}".into()).text, "<think>x</think>{}");
        assert_eq!(of(long).finish, Finish::CutOff);
    }

    #[test]
    fn a_name_that_is_cut_is_marked() {
        let host = |bytes| fitted(all_of(&"x".repeat(bytes)), 0).host.unwrap();
        assert_eq!([host(48), host(49)], ["x".repeat(48), "x".repeat(45) + "…"]);
    }

    #[test]
    fn reasoning_loses_its_middle_and_says_how_much() {
        let reasoning = |room| fitted(all_of("0123456789"), room).reasoning.unwrap();
        assert_eq!(reasoning(10), "0123456789");
        assert_eq!(reasoning(7), "012\n[… 4 bytes cut …]\n789");
        assert_eq!(reasoning(0), "[… 10 bytes cut …]");
    }

    #[test]
    fn whatever_is_reported_is_cut_to_its_room_and_to_what_the_verifier_takes() {
        for unit in ["x", "\u{1}", "榎", "🤝\"", "\u{1}xxxxxxx"] {
            for (times, room) in [(9, 5), (50, 99), (300_000, 1000), (300_000, usize::MAX)] {
                let report = fitted(all_of(&unit.repeat(times)), room);
                assert_eq!(report.check_limits(), Ok(()), "{unit:?} × {times}");
                let logged = canonical(&report.reasoning).len() - "\"\"".len();
                assert!(logged <= room.saturating_add(CUT_REASONING_MARK_BYTES));
            }
        }
    }

    #[test]
    fn the_verifier_takes_each_member_up_to_its_limit_and_no_further() {
        for (member, most) in
            [("host", 48), ("model", 128), ("reasoning", 262_144), ("request_id", 96)]
        {
            let read = |bytes: usize| {
                let reported = Some(Box::default());
                let reply =
                    Reply { reported, ..Reply::new("".into(), Finish::Complete, Usage::default()) };
                let filled = format!("\"{member}\":\"{}\"", "x".repeat(bytes));
                Reply::read(Json(
                    &canonical(&reply).replace(&format!("\"{member}\":null"), &filled),
                ))
            };
            assert!(read(most).is_ok());
            let fault =
                format!("a reply's reported.{member} has more than {most} bytes, its limit");
            assert_eq!(read(most + 1).unwrap_err().english(), fault);
        }
    }
}
