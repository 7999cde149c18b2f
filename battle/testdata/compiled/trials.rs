// Each round tries one thing that the Rust SDK must get right.
use gunheat::*;
use std::hint::black_box;

struct Bot {
    // 5 MB in all.
    live: Vec<Box<[f64; 8]>>,
}

bot!(Bot { live: (0..(5 << 20) / (64 + 8)).map(|_| Box::default()).collect() });

impl AdvancedRobot for Bot {}

impl Robot for Bot {
    fn run(&mut self) {
        match self.round_num() {
            0 => {
                let data = read_data("tables/big.bin").unwrap();
                let sum = data.iter().fold(2166136261u32, |sum, &byte| (sum ^ u32::from(byte)).wrapping_mul(16777619));
                println!("data {} {sum} {}", data.len(), read_text("missing").is_none());
                loop {
                    for _ in 0..500 {
                        let i = (random() * self.live.len() as f64) as usize;
                        self.live[i] = Box::default();
                    }
                    self.execute();
                }
            }
            1 => self.add_custom_event(&Condition::new("always", |_: &Self| true)),
            2 => self.ahead(self.live[self.live.len()][0]), // the fault
            _ => println!("alive"),
        }
    }

    // Each new event aborts the handler. Were its frames left on the stack, they would soon fill it.
    fn on_custom_event(&mut self, e: &CustomEvent) {
        let frame = black_box([0u8; 16 << 10]);
        if e.time == 400 {
            println!("restarted");
        }
        self.set_interruptible(true);
        self.execute();
        println!("went on after an abort {}", black_box(&frame)[0]);
    }
}
