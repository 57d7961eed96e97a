//! What a request costs: by the provider's account, by the roster's prices, or by a guess.

use gyoji_core::{Request, Usage};
use serde_json::Value;

use super::{
    options::{Options, Price},
    provider::{Provider, Wire},
    wire::Tokens,
};
use crate::money::Money;

/// What providers charge for writing to a cache, as a multiple of the price of input.
const CACHE_WRITE_FACTOR: f64 = 1.25;
/// Few texts have shorter tokens than this, in any language.
pub const BYTES_PER_TOKEN: f64 = 3.0;
pub const GUESSED_OUTPUT_TOKENS: u32 = 2000;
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
pub fn usage(body: &Value, wire: Wire, provider: Provider, price: Option<Price>) -> Usage {
    let tokens = wire.tokens(body);
    let billed = provider.reports_cost().then(|| billed_micros(&body["usage"])).flatten();
    Usage {
        cost_micros: billed.or_else(|| priced_micros(&tokens, price?)),
        input_tokens: tokens.input.map(narrow),
        milliseconds: 0,
        output_tokens: tokens.output.map(narrow),
    }
}

pub fn narrow(count: u64) -> u32 {
    count.try_into().unwrap_or(u32::MAX)
}

/// OpenRouter's own charge. With the user's own key, the host behind it bills the rest.
fn billed_micros(usage: &Value) -> Option<u32> {
    let upstream = usage["cost_details"]["upstream_inference_cost"].as_f64();
    let cost =
        usage["cost"].as_f64()? + upstream.filter(|_| usage["is_byok"] == true).unwrap_or(0.0);
    (cost >= 0.0).then(|| (cost * 1e6).round() as u32)
}

/// No prompt is empty, so a server that counts no tokens at all has not counted.
fn priced_micros(tokens: &Tokens, price: Price) -> Option<u32> {
    let [read, written, output] = [tokens.cache_read, tokens.cache_written, tokens.output]
        .map(|count| count.unwrap_or(0) as f64);
    let input = tokens.input.filter(|&input| input > 0 || output > 0.0)?;
    let fresh = (input as f64 - read - written).max(0.0);
    let cost = (fresh + written * CACHE_WRITE_FACTOR) * price.input
        + read * price.cached_input.unwrap_or(price.input)
        + output * price.output;
    Some(cost.round() as u32)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const PRICE: Option<Price> = Some(Price { input: 2.0, output: 10.0, cached_input: None });

    fn cost(provider: Provider, reported: Value) -> Option<u32> {
        usage(&json!({ "usage": reported }), Wire::of(provider), provider, PRICE).cost_micros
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
