//! The parameters in an address's query or fragment.

pub struct Query(Vec<(String, String)>);

impl Query {
    pub fn read(text: &str) -> Self {
        let pair = |pair: &str| {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            (unescaped(name), unescaped(value))
        };
        Self(text.trim_start_matches(['?', '#']).split('&').map(pair).collect())
    }

    /// The first of that name.
    pub fn get(&self, name: &str) -> Option<String> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, value)| value.clone())
    }

    /// The same, unless it is empty.
    pub fn filled(&self, name: &str) -> Option<String> {
        self.get(name).filter(|value| !value.is_empty())
    }
}

fn unescaped(text: &str) -> String {
    let (mut bytes, mut rest) = (Vec::new(), text.as_bytes());
    while let [first, after @ ..] = rest {
        let digit = |at: usize| char::from(*after.get(at)?).to_digit(16);
        let (byte, length) = match (first, digit(0).zip(digit(1))) {
            (b'%', Some((high, low))) => ((16 * high + low) as u8, 3),
            (b'+', _) => (b' ', 1),
            _ => (*first, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    String::from_utf8_lossy(&bytes).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parameters_are_read_as_a_browser_reads_them() {
        let query = Query::read("?a=%E6%A6%8E+%26&a=2&b&c=100%&d=%zz%ff&e=x=y");
        let values = ["a", "b", "c", "d", "e"].map(|name| query.get(name).unwrap());
        assert_eq!(values, ["榎 &", "", "100%", "%zz\u{fffd}", "x=y"]);
        assert_eq!([query.filled("b"), query.get("f")], [None, None]);
    }
}
