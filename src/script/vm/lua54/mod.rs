//! What is read in place of Lua 5.4's memory. Each file has the functions of its namesake in `luajit/`.

pub mod constants;
pub mod frames;
pub mod hooks;
pub mod layout;
pub mod seeding;
pub mod slots;
pub mod tables;
