//! Usage: native_peer FILE
//!
//! Parses and applies a JSONL stream with a2ui-base. Prints the CPU time of that alone, and the state that it left.

use std::error::Error;
use std::{env, fs};

use a2ui_base::message_processor::MessageProcessor;
use cpu_time::ProcessTime;
use serde_json::json;

fn main() -> Result<(), Box<dyn Error>> {
    let stream = fs::read_to_string(env::args().nth(1).ok_or("Usage: native_peer FILE")?)?;
    // Applying a message reads no catalog. Validation is off, which is the crate's default and its fastest.
    let mut processor = MessageProcessor::new(Vec::new());

    let start = ProcessTime::now();
    for line in stream.lines() {
        processor.process_message(MessageProcessor::parse_message(line)?)?;
    }
    let cpu_ms = start.elapsed().as_secs_f64() * 1000.0;

    let surface = processor.model.surfaces().next().ok_or("No surface")?;
    let result = json!({
        "cpu_ms": cpu_ms,
        "components": surface.components.borrow().len(),
        "model": surface.data_model.borrow().as_value(),
    });
    println!("{result}");
    Ok(())
}
