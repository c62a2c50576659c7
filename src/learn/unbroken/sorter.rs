//! A discrimination tree that is climbed a node at a time, since with no reset a question cannot be asked at will.

use rustc_hash::FxHashMap;

use crate::automaton::Word;

pub(super) type Branch = usize;
pub(super) const ROOT: Branch = 0;

/// Names the outputs along a word by their hash.
pub(super) type Answer = u64;

#[derive(Default)]
struct Node {
    /// What to ask. A leaf has nothing.
    question: Option<Word>,
    children: FxHashMap<Answer, Branch>,
}

pub(super) struct Sorter(Vec<Node>);

impl Sorter {
    /// Its root asks the empty word.
    pub fn new() -> Self {
        Self(vec![Node { question: Some(Word::new()), ..Node::default() }])
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn question(&self, branch: Branch) -> Option<&Word> {
        self.0[branch].question.as_ref()
    }

    /// A new answer makes a new leaf.
    pub fn child(&mut self, branch: Branch, answer: Answer) -> Branch {
        let fresh = self.len();
        let child = *self.0[branch].children.entry(answer).or_insert(fresh);
        self.0.extend((child == fresh).then(Node::default));
        child
    }

    pub fn children(&self, branch: Branch) -> impl ExactSizeIterator<Item = Branch> {
        self.0[branch].children.values().copied()
    }

    /// Gives a leaf a question, or with `None` makes a node a leaf again.
    pub fn set_question(&mut self, branch: Branch, question: Option<Word>) {
        self.0[branch] = Node { question, ..Node::default() };
    }
}
