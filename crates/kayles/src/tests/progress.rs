use crate::{KaylesSolver, NodeKayles};
use posetgames_game_core::{Budget, Game, Progress};
use std::sync::{Arc, Mutex};

#[derive(Default)]
struct Remarks(Mutex<Vec<String>>);

impl Progress for Remarks {
    fn begin(&self, _: &str, _: u64) {}
    fn advance(&self, _: u64) {}
    fn remark(&self, standing: &str) {
        self.0.lock().unwrap().push(standing.to_owned());
    }
}

#[test]
fn a_long_search_says_how_far_it_is_with_the_first_moves() {
    let game = NodeKayles::grid(5, 9).unwrap();
    let remarks = Arc::new(Remarks::default());
    let budget = Budget::unlimited().with_progress(remarks.clone());
    let expect = |phrase: &str| {
        let heard = std::mem::take(&mut *remarks.0.lock().unwrap());
        assert!(heard.iter().any(|remark| remark.contains(phrase)), "{heard:?}");
    };
    for threads in [1, 2] {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            KaylesSolver::new(&game, &budget).grundy(&game.start()).unwrap();
            expect(" of 45 options shown not to have the value 4");
            KaylesSolver::new(&game, &budget).winning_moves(&game.start()).unwrap();
            expect("at move ");
        });
    }
}
