mod audit;
mod full_view;
mod open_start;
mod prompts;
mod reading;
mod size;
