use std::any::Any;
use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

/// Something for `add_custom_event` to test. A clone is the same condition.
#[derive(Clone)]
pub struct Condition {
    pub name: &'static str,
    /// From 0 to 99.
    pub priority: i32,
    test: Rc<dyn Fn(&dyn Any) -> bool>,
}

thread_local! {
    /// The conditions of this round. The host knows each by its index.
    static KNOWN: RefCell<Vec<Condition>> = const { RefCell::new(Vec::new()) };
}

impl Condition {
    /// Returns a condition with the usual priority, 80. Its test is given the bot.
    pub fn new<B: crate::Robot>(name: &'static str, test: impl Fn(&B) -> bool + 'static) -> Self {
        let test = Rc::new(move |bot: &dyn Any| bot.downcast_ref().is_some_and(&test));
        Self { name, priority: 80, test }
    }

    pub fn with_priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    pub(crate) fn holds(&self, bot: &dyn Any) -> bool {
        (self.test)(bot)
    }

    pub(crate) fn id(&self) -> f64 {
        KNOWN.with_borrow_mut(|known| {
            known.iter().position(|other| other == self).unwrap_or_else(|| {
                known.push(self.clone());
                known.len() - 1
            }) as f64
        })
    }

    pub(crate) fn with_id(id: f64) -> Self {
        KNOWN.with_borrow(|known| known[id as usize].clone())
    }

    pub(crate) fn forget_all() {
        KNOWN.take();
    }
}

impl PartialEq for Condition {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.test, &other.test)
    }
}

impl fmt::Debug for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Condition").field(&self.name).finish()
    }
}
