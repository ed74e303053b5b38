//! `safari completions`: completions and the man page, both made from the definition of the command line.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{Command, ValueEnum};
use clap_complete::Shell;
use clap_mangen::Man;

#[derive(clap::Args)]
pub struct CompletionsArgs {
    /// A shell, or man for the man page
    #[arg(value_name = "SHELL", value_parser = shell_or_man())]
    target: String,
}

fn shell_or_man() -> PossibleValuesParser {
    Shell::value_variants().iter().filter_map(Shell::to_possible_value).chain(["man".into()]).into()
}

impl CompletionsArgs {
    pub fn run(self, mut program: Command) -> anyhow::Result<ExitCode> {
        // The generators panic if a write fails, so they write to memory.
        let mut text = Vec::new();
        match self.target.parse::<Shell>() {
            Ok(shell) => clap_complete::generate(shell, &mut program, "safari", &mut text),
            Err(_) => write_man_page(program, &mut text)?,
        }
        io::stdout().write_all(&text)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// One page, with a section for each command.
fn write_man_page(program: Command, page: &mut Vec<u8>) -> io::Result<()> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let man = Man::new(program.clone());
    man.render_title(page)?;
    man.render_name_section(page)?;
    write_sections(&program, page)?;
    for command in program.get_subcommands() {
        let mut sections = Vec::new();
        write_sections(command, &mut sections)?;
        writeln!(page, ".SH \"SAFARI {}\"", command.get_name().to_uppercase())?;
        page.extend(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").bytes());
    }
    Ok(())
}

fn write_sections(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let man = Man::new(command.clone());
    man.render_synopsis_section(page)?;
    man.render_description_section(page)?;
    man.render_options_section(page)?;
    if let Some(notes) = command.get_after_help() {
        clap_mangen::roff::Roff::new().control("PP", []).text([notes.to_string().into()]).to_writer(page)?;
    }
    Ok(())
}
