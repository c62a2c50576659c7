//! The default learner: map times memory while that works, and lazy IID on the whole otherwise.

use super::{Halt, RuleEvent, RuleLearner, monitor};
use crate::automaton::{Example, StateId};
use crate::learn::reckoning::Reckoning;
use crate::learn::{Hypothesis, LazyIid, Leads, LearnEvent, Learner, NodeId, Oracle, Stop};

pub(crate) struct Factoring {
    seed: u64,
    reckoning: Reckoning,
    factors: Option<RuleLearner>,
    whole: LazyIid,
    has_begun: bool,
    is_wary: bool,
}

impl Factoring {
    /// With `is_wary` the target is more likely a protocol than a world, and it gives up at the first sign of that.
    pub fn new(seed: u64, may_reckon: bool, is_wary: bool, whole: LazyIid) -> Self {
        let actions = whole.hypothesis().alphabet().len();
        let reckoning = if may_reckon { Reckoning::new(actions, seed) } else { Reckoning::never() };
        Self { seed, reckoning, factors: None, whole, has_begun: false, is_wary }
    }

    /// Tries each way round a halt, and then hands over to the whole.
    fn factor(&mut self, mut examples: &[Example], oracle: &mut Oracle) -> Result<(), Stop> {
        while let Some(factors) = &mut self.factors {
            let halt = match factors.learn(std::mem::take(&mut examples), oracle) {
                Ok(()) => return Ok(()),
                Err(Halt::Stopped) => return Err(Stop),
                Err(halt) => halt,
            };
            let is_aliased = matches!(halt, Halt::Aliased);
            // A clash at a gate or two may come of a corridor that was taken for a wall.
            let may_be_aliased = is_aliased || factors.map.moves().1 > 0;
            if !is_aliased && factors.start_again() {
                continue;
            }
            if (may_be_aliased || oracle.tree().is_reckoned()) && self.reckoning.renumber(oracle)? {
                *factors = RuleLearner::new(&factors.hypothesis, self.seed, self.reckoning.may_try(), oracle);
                continue;
            }
            factors.may_reckon = false;
            match if is_aliased { Ok(true) } else { factors.recast_at_last(oracle) } {
                Ok(true) => {}
                Err(Halt::Stopped) => return Err(Stop),
                Ok(false) | Err(_) => break,
            }
        }
        if let Some(factors) = self.factors.take() {
            let has_map = factors.is_map_worth_keeping() && !factors.map.has_forks();
            self.whole.succeed(&factors.hypothesis, has_map);
            oracle.note(|_| LearnEvent::Rule(RuleEvent::Abandoned))?;
        }
        self.whole.learn(&[], oracle)
    }
}

impl Learner for Factoring {
    fn learn(&mut self, examples: &[Example], oracle: &mut Oracle) -> Result<(), Stop> {
        if !std::mem::replace(&mut self.has_begun, true) {
            let root = oracle.root()?;
            let (start, before) = (oracle.tree().output(root), self.whole.hypothesis());
            let may_factor = start.has_view() && !start.over() && before.alphabet().len() <= monitor::MOST_SYMBOLS;
            let new = || RuleLearner::new(before, self.seed, self.reckoning.may_try(), oracle);
            self.factors = may_factor.then(|| RuleLearner { is_wary: self.is_wary, ..new() });
        }
        if self.factors.is_none() {
            return self.whole.learn(examples, oracle);
        }
        self.factor(examples, oracle)
    }

    #[inline]
    fn hypothesis(&self) -> &Hypothesis {
        self.factors.as_ref().map_or(self.whole.hypothesis(), |factors| &factors.hypothesis)
    }

    fn extend(&mut self, from: StateId, node: NodeId, oracle: &mut Oracle) -> Result<(), Stop> {
        self.factors.as_mut().map_or(Ok(()), |factors| factors.extend(from, node, oracle))
    }

    fn leads(&self) -> Leads<'_> {
        self.whole.leads()
    }
}
