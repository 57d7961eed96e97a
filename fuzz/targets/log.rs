//! A log of any game: as it is, laid out otherwise, and with its chain mended as a forger would.

#![no_main]

use gyoji_core::{Digest, Pins, Verdict, withhold};
use gyoji_games::Registry;
use serde_json::{Deserializer, Map, Value};

fn verdict(file: &[u8]) -> Verdict {
    Registry::built_in().verify(file, &Pins::default()).into_checked().verdict
}

fn rechained(mut records: Vec<Map<String, Value>>) -> String {
    let (mut hash, mut log) = (Digest([0; 32]), String::new());
    records.iter_mut().take(1).for_each(|header| _ = header.insert("signer".into(), Value::Null));
    for mut record in records {
        record.retain(|name, _| name != "hash" && name != "sig");
        let private = record.remove("private");
        if let Some(private) = &private {
            let hash = Digest::of(private.to_string().as_bytes());
            record.insert("private_hash".into(), hash.to_string().into());
        }
        hash = Digest::of(&[&hash.0[..], &serde_json::to_vec(&record).unwrap()].concat());
        record.insert("hash".into(), hash.to_string().into());
        record.extend(private.map(|private| ("private".into(), private)));
        log += &format!("{}\n", Value::from(record));
    }
    log
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let first = verdict(file);
    if let (true, Ok(Some(public))) = (first.status.is_sound(), withhold(file)) {
        assert_eq!(verdict(public.as_bytes()).digest, first.digest);
    }
    let Ok(records) = Result::<Vec<_>, _>::from_iter(Deserializer::from_slice(file).into_iter())
    else {
        return;
    };
    if first.status.is_sound() {
        let again = verdict(&serde_json::to_vec_pretty(&records).unwrap());
        assert_eq!((again.status, again.digest), (first.status, first.digest));
    }
    verdict(rechained(records).as_bytes());
});
