//! What is read in place of LuaJIT's memory.

pub mod constants;
pub mod frames;
pub mod hooks;
pub mod seeding;
pub mod slots;
pub mod tables;
