//! The real `plyground` program, each test in a folder of its own.

mod analysis;
mod bad_input;
#[cfg(unix)]
mod bots;
mod classic;
mod cluster;
mod commands;
mod compare;
mod compatibility;
mod conclusions;
mod damage;
mod designs;
mod duel;
mod dynamics;
mod examples;
mod figures;
mod foreign_files;
mod input;
mod ladder;
mod levels;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod links;
mod luck;
#[cfg(unix)]
mod manual;
#[cfg(unix)]
mod paper;
mod platformer;
mod play;
mod positions;
mod replay;
#[cfg(unix)]
mod resume;
mod rps;
mod rps_rules;
mod sandbox;
mod shuffleboard;
#[cfg(unix)]
mod slurm;
mod small_games;
mod spanning;
mod stored;
mod sweep;
mod tables;
mod train;
mod tune;
