//! What a request costs: by the provider's account, by the roster's prices, or by a guess.

use gyoji_core::{Request, Usage};
use serde_json::Value;

use super::{
    options::{Options, Price},
    provider::{Provider, Wire},
};
use crate::money::Money;

/// What providers charge for writing to a cache, as a multiple of the price of input.
const CACHE_WRITE_FACTOR: f64 = 1.25;
/// Few texts have shorter tokens than this, in any language.
const BYTES_PER_TOKEN: f64 = 3.0;
const GUESSED_OUTPUT_TOKENS: u32 = 2000;
/// For guessing at a model that has no price, but whose provider says what each request cost.
const DEAR_PRICE: Price = Price { input: 15.0, output: 75.0, cached_input: None };

/// What a request is taken to cost before anything is known. `None` if its cost never will be.
pub fn guess(request: &Request, provider: Provider, options: &Options) -> Option<Money> {
    let price = options.price.or(provider.reports_cost().then_some(DEAR_PRICE))?;
    let input = (request.prompt.system.len() + request.prompt.user.len()) as f64 / BYTES_PER_TOKEN;
    let output =
        options.max_tokens.map_or(GUESSED_OUTPUT_TOKENS, |most| most.min(GUESSED_OUTPUT_TOKENS));
    Some(Money((input * price.input + f64::from(output) * price.output).ceil() as u64))
}

/// What a response says that it took, whether or not it holds a reply.
pub fn usage(body: &Value, provider: Provider, price: Option<Price>) -> Usage {
    let tokens = match provider.wire() {
        Wire::OpenAi => Tokens::of_openai(&body["usage"]),
        Wire::Anthropic => Tokens::of_anthropic(&body["usage"]),
        Wire::Gemini => Tokens::of_gemini(&body["usageMetadata"]),
    };
    let billed = provider.reports_cost().then(|| billed_micros(&body["usage"])).flatten();
    let narrow = |count| u32::try_from(count).unwrap_or(u32::MAX);
    Usage {
        cost_micros: billed.or_else(|| tokens.cost_micros(price?)),
        input_tokens: tokens.input.map(narrow),
        milliseconds: 0,
        output_tokens: tokens.output.map(narrow),
    }
}

/// OpenRouter's own charge. With the user's own key, the host behind it bills the rest.
fn billed_micros(usage: &Value) -> Option<u32> {
    let upstream = usage["cost_details"]["upstream_inference_cost"].as_f64();
    let cost =
        usage["cost"].as_f64()? + upstream.filter(|_| usage["is_byok"] == true).unwrap_or(0.0);
    (cost >= 0.0).then(|| (cost * 1e6).round() as u32)
}

struct Tokens {
    /// Those read from or written to a cache included.
    input: Option<u64>,
    cache_read: Option<u64>,
    cache_written: Option<u64>,
    output: Option<u64>,
}

impl Tokens {
    fn of_openai(usage: &Value) -> Self {
        let input = usage["prompt_tokens"].as_u64();
        // Some compatible servers count reasoning only in the total.
        let rest = usage["total_tokens"].as_u64().and_then(|total| total.checked_sub(input?));
        Self {
            input,
            cache_read: usage["prompt_tokens_details"]["cached_tokens"].as_u64(),
            cache_written: usage["prompt_tokens_details"]["cache_write_tokens"].as_u64(),
            output: usage["completion_tokens"].as_u64().max(rest),
        }
    }

    fn of_anthropic(usage: &Value) -> Self {
        let count = |name| usage[name].as_u64();
        let (cache_read, cache_written) =
            (count("cache_read_input_tokens"), count("cache_creation_input_tokens"));
        let input = sum([count("input_tokens"), cache_read, cache_written]);
        Self { input, cache_read, cache_written, output: count("output_tokens") }
    }

    fn of_gemini(usage: &Value) -> Self {
        let count = |name| usage[name].as_u64();
        Self {
            input: count("promptTokenCount"),
            cache_read: count("cachedContentTokenCount"),
            cache_written: None,
            output: sum([count("candidatesTokenCount"), count("thoughtsTokenCount")]),
        }
    }

    /// No prompt is empty, so a server that counts no input has not counted at all.
    fn cost_micros(&self, price: Price) -> Option<u32> {
        let [read, written, output] = [self.cache_read, self.cache_written, self.output]
            .map(|count| count.unwrap_or(0) as f64);
        let input = self.input.filter(|&input| input > 0 || output > 0.0)?;
        let fresh = (input as f64 - read - written).max(0.0);
        let cost = (fresh + written * CACHE_WRITE_FACTOR) * price.input
            + read * price.cached_input.unwrap_or(price.input)
            + output * price.output;
        Some(cost.round() as u32)
    }
}

fn sum<const N: usize>(counts: [Option<u64>; N]) -> Option<u64> {
    counts.into_iter().flatten().reduce(u64::saturating_add)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const PRICE: Option<Price> = Some(Price { input: 2.0, output: 10.0, cached_input: None });

    fn cost(provider: Provider, reported: Value) -> Option<u32> {
        usage(&json!({ "usage": reported }), provider, PRICE).cost_micros
    }

    #[test]
    fn writing_to_the_cache_costs_more_than_plain_input() {
        let counts =
            json!({"input_tokens": 10, "cache_creation_input_tokens": 100, "output_tokens": 1});
        assert_eq!(cost(Provider::Anthropic, counts), Some(280));
    }

    #[test]
    fn tokens_that_are_not_counted_are_not_free() {
        assert_eq!(cost(Provider::OpenAi, Value::Null), None);
        assert_eq!(
            cost(Provider::OpenAi, json!({"prompt_tokens": 0, "completion_tokens": 0})),
            None
        );
    }

    #[test]
    fn openrouters_own_bill_comes_before_the_rosters_price() {
        let mut counts = json!({
            "prompt_tokens": 10, "cost": 0.25, "cost_details": {"upstream_inference_cost": 1.0},
        });
        assert_eq!(cost(Provider::OpenRouter, counts.clone()), Some(250_000));
        assert_eq!(cost(Provider::OpenAi, counts.clone()), Some(20));
        counts["is_byok"] = true.into();
        assert_eq!(cost(Provider::OpenRouter, counts), Some(1_250_000));
    }
}
