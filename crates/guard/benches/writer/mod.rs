//! Seeded text with a large vocabulary, so that the guard keeps meeting words that it has not seen.

use fastrand::Rng;
use serde_json::json;

const VOCABULARY: usize = 100_000;

/// The head of each vocabulary. The rest is made up.
const COMMON_ENGLISH: &str = "the of and to a in is that for it on with was as we be by at this have from or \
    you they not will but are had an which their all has been would there when our your more if about after \
    please before new next week team meeting report project send review order account time update customer \
    need should can make change plan file pay date number call share open read add note check list office";
const COMMON_CHINESE: &str = "的 了 在 是 和 我们 有 这 也 就 不 你 他们 会 对 到 说 要 请 已经 可以 需要 \
    因为 但是 如果 之后 下周 团队 会议 报告 项目 发送 审核 订单 账户 时间 更新 客户 修改 计划 文件 支付 日期";

pub struct Writer {
    rng: Rng,
    english: Vec<String>,
    chinese: Vec<String>,
}

impl Writer {
    pub fn new() -> Self {
        let mut rng = Rng::with_seed(1);
        let english = vocabulary(COMMON_ENGLISH, || {
            let letters = ["bcdfghlmnprstvw", "aeiou"].iter().cycle().take(rng.usize(4..12));
            letters.filter_map(|kind| rng.choice(kind.as_bytes())).map(|&byte| char::from(byte)).collect()
        });
        let chinese = vocabulary(COMMON_CHINESE, || {
            (0..rng.usize(1..4)).map(|_| rng.char('\u{4e00}'..'\u{6200}')).collect()
        });
        Self { rng, english, chinese }
    }

    /// By Zipf's law, as words are used.
    fn rank(&mut self) -> usize {
        (VOCABULARY as f64).powf(self.rng.f64()) as usize - 1
    }

    pub fn number(&mut self) -> u32 {
        self.rng.u32(100_000..100_000_000)
    }

    pub fn name(&mut self) -> String {
        self.english[self.rng.usize(VOCABULARY / 2..VOCABULARY)].clone()
    }

    pub fn address(&mut self) -> String {
        format!("{}.{}@{}.example", self.name(), self.name(), self.name())
    }

    pub fn words(&mut self, count: usize) -> String {
        let ranks: Vec<usize> = (0..count).map(|_| self.rank()).collect();
        ranks.iter().map(|&rank| &*self.english[rank]).collect::<Vec<_>>().join(" ")
    }

    fn date(&mut self) -> String {
        format!("2031-{:02}-{:02}", self.rng.u8(1..=12), self.rng.u8(1..=28))
    }

    pub fn english(&mut self, bytes: usize) -> String {
        fill(bytes, || {
            let (first, second) = (self.rng.usize(3..12), self.rng.usize(3..12));
            let mut sentence = format!("{}, {}.", self.words(first), self.words(second));
            sentence[..1].make_ascii_uppercase();
            sentence + if self.rng.u8(..5) == 0 { "\n\n" } else { " " }
        })
    }

    pub fn chinese(&mut self, bytes: usize) -> String {
        fill(bytes, || {
            let ranks: Vec<usize> = (0..self.rng.usize(4..12)).map(|_| self.rank()).collect();
            let clause: String = ranks.iter().map(|&rank| &*self.chinese[rank]).collect();
            clause + ["，", "，", "。", "。\n"][self.rng.usize(..4)]
        })
    }

    pub fn json(&mut self, bytes: usize) -> String {
        let records = fill(bytes, || {
            let record = json!({
                "id": format!("ORD-{}", self.number()),
                "customer": format!("{} {}", self.name(), self.name()),
                "email": self.address(),
                "item": self.words(3),
                "total": f64::from(self.rng.u32(100..100_000)) / 100.0,
                "placed": self.date(),
                "shipped": self.rng.bool(),
            });
            format!("{record},")
        });
        format!("[{}]", records.trim_end_matches(','))
    }

    pub fn yaml(&mut self, bytes: usize) -> String {
        fill(bytes, || {
            let (id, sender, date, subject) = (self.number(), self.address(), self.date(), self.words(5));
            let body = self.english(400).trim_end().replace('\n', "\n    ");
            format!(
                "- id: {id}\n  sender: {sender}\n  date: {date}\n  subject: {subject}\n  body: |\n    {body}\n"
            )
        })
    }
}

fn vocabulary(common: &str, make_up: impl FnMut() -> String) -> Vec<String> {
    let common = common.split_whitespace().map(str::to_owned);
    common.chain(std::iter::repeat_with(make_up)).take(VOCABULARY).collect()
}

/// Whole pieces, until there are at least this many bytes.
fn fill(bytes: usize, mut piece: impl FnMut() -> String) -> String {
    let mut text = String::new();
    while text.len() < bytes {
        text += &piece();
    }
    text
}
