//! `poset make`: well-known posets.

use crate::context::{Context, counted};
use crate::graph_input::{GraphInput, GraphOutput};
use posetgames_game_core::Result;
use posetgames_graph_formats::Drawing;
use posetgames_poset_core::{Poset, families};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames poset make box 3 3 3 -o cube.dot")]
pub struct Args {
    #[command(subcommand)]
    family: Family,
}

#[derive(clap::Args)]
struct Poisoned {
    /// Keep the least element, which the first player then simply takes
    #[arg(long)]
    keep_least: bool,
    #[command(flatten)]
    output: GraphOutput,
}

#[derive(clap::Subcommand)]
enum Family {
    /// A chain, which is a Nim heap; nothing is poisoned
    #[command(after_help = "Example:\n  posetgames poset make chain 5")]
    Chain {
        /// The number of elements
        size: usize,
        #[command(flatten)]
        output: GraphOutput,
    },
    /// Unrelated elements; nothing is poisoned
    #[command(after_help = "Example:\n  posetgames poset make antichain 5")]
    Antichain {
        /// The number of elements
        size: usize,
        #[command(flatten)]
        output: GraphOutput,
    },
    /// Chomp in any dimension; the poisoned corner is left out
    #[command(after_help = "Example:\n  posetgames poset make box 3 3 3")]
    Box {
        /// The length of each side, as 3 4 5 or 3x4x5
        #[arg(required = true, value_delimiter = 'x')]
        sides: Vec<usize>,
        #[command(flatten)]
        least: Poisoned,
    },
    /// The divisors of N; the poisoned 1 is left out
    #[command(after_help = "Example:\n  posetgames poset make divisors 360")]
    Divisors {
        /// The number to divide
        n: u64,
        #[command(flatten)]
        least: Poisoned,
    },
    /// The numbers 1 to N under divisibility; the poisoned 1 is left out
    #[command(after_help = "Example:\n  posetgames poset make divisibility 30")]
    Divisibility {
        /// The largest number
        n: usize,
        #[command(flatten)]
        least: Poisoned,
    },
    /// The subsets of N points with at most K members; the poisoned empty set is left out
    #[command(after_help = "Example:\n  posetgames poset make subsets 5 4")]
    Subsets {
        /// The number of points
        n: usize,
        /// The most members [default: N]
        k: Option<usize>,
        #[command(flatten)]
        least: Poisoned,
    },
    /// The vertices and edges of a graph; the poisoned empty face is left out
    #[command(after_help = "Example:\n  posetgames poset make graph-chomp petersen.g6")]
    GraphChomp {
        #[command(flatten)]
        input: GraphInput,
        #[command(flatten)]
        output: GraphOutput,
    },
    /// A complete tree with its root on top; nothing is poisoned
    #[command(after_help = "Example:\n  posetgames poset make tree 2 4")]
    Tree {
        /// The number of children of each inner node
        degree: usize,
        /// The number of levels
        height: usize,
        /// Put the root at the bottom
        #[arg(long)]
        root_below: bool,
        #[command(flatten)]
        output: GraphOutput,
    },
    /// A random order; nothing is poisoned
    #[command(after_help = "Example:\n  posetgames poset make random 30 --density 0.2 --seed 7")]
    Random {
        /// The number of elements
        size: usize,
        /// The chance that two elements are related directly
        #[arg(long, default_value_t = 0.2)]
        density: f64,
        /// The same seed gives the same poset
        #[arg(long, default_value_t = 0)]
        seed: u64,
        #[command(flatten)]
        output: GraphOutput,
    },
}

/// A poset, what became of its least element, and where it goes.
type Made<'a> = (Poset, String, &'a GraphOutput);

impl Poisoned {
    fn apply(&self, poset: Poset) -> Made<'_> {
        let Some(least) = poset.least().map(|x| poset.name(x).into_owned()) else {
            return unpoisoned(poset, &self.output);
        };
        if self.keep_least {
            return (
                poset,
                format!("the least element {least} is kept, and is not poisoned"),
                &self.output,
            );
        }
        let fate =
            format!("the poisoned least element {least} is left out (--keep-least keeps it)");
        (poset.without_least(), fate, &self.output)
    }
}

fn unpoisoned(poset: Poset, output: &GraphOutput) -> Made<'_> {
    (poset, "none is poisoned or left out".to_owned(), output)
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let budget = &context.budget;
    let (poset, fate, output) = match &args.family {
        Family::Chain { size, output } => unpoisoned(families::chain(*size, budget)?, output),
        Family::Antichain { size, output } => {
            unpoisoned(families::antichain(*size, budget)?, output)
        }
        Family::Box { sides, least } => least.apply(families::grid(sides, budget)?),
        Family::Divisors { n, least } => least.apply(families::divisors(*n, budget)?),
        Family::Divisibility { n, least } => least.apply(families::divisibility(*n, budget)?),
        Family::Subsets { n, k, least } => {
            least.apply(families::boolean_lattice(*n, k.unwrap_or(*n), budget)?)
        }
        Family::GraphChomp { input, output } => {
            let poset = families::graph_chomp(&input.read(context)?, budget)?;
            (poset, "the poisoned empty face is left out".to_owned(), output)
        }
        Family::Tree { degree, height, root_below, output } => {
            let tree = families::complete_tree(*degree, *height, budget)?;
            unpoisoned(if *root_below { tree.dual() } else { tree }, output)
        }
        Family::Random { size, density, seed, output } => {
            unpoisoned(families::random(*size, *density, *seed, budget)?, output)
        }
    };
    output.write_drawing(context, &Drawing::new(&poset.to_graph()).upward())?;
    context.note(&format!("{}; {fate}", counted(poset.len(), "element")));
    Ok(())
}
