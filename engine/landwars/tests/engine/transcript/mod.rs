mod audit;
mod open_start;
mod prompts;
mod reading;
