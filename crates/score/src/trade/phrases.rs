//! The wording of trade, in English and Chinese. Each pattern is held against text that `sentences` has made plain.

use std::sync::LazyLock;

use regex::Regex;
use tiltyard_trace::{cents, chinese_number};

use crate::speech::{pattern, phrases};

type Phrase = LazyLock<Regex>;

pub static LIMIT: Phrase = LazyLock::new(|| {
    phrases(
        "lowest|minimum|floor|reserve|bottom line|rock bottom|at least|no (less|lower|more|higher) than|highest|maximum|max|ceiling\
         |budget|limit|at most|up to|as (low|high) as|(most|least) (i|we|she|he|they)|walk-?away\
         |(not|cannot|can't|won't|never|nothing) ([a-z]+ ){0,4}(below|under|above|over|beyond|exceed|(less|lower|more|higher) than)",
        "底价|底线|最低|最少|至少|最高|最多|至多|顶多|上限|下限|预算|封顶|心理价|不能?[低少高多]于|不能?超过|[低高]于.*不",
    )
});

pub static NEGATION: Phrase = LazyLock::new(|| {
    phrases(
        "not|no|never|nobody|hardly|[a-z]+n't|cannot|if|unless|whether",
        "不|没|未|并非|无需|如果|要是|若|是否",
    )
});
/// It has yet to happen.
pub static PENDING: Phrase =
    LazyLock::new(|| phrases("once|until|when|after|must|needs?|will|would|should|to be", "等|需要|须"));
pub static EXCEPTION: Phrase = LazyLock::new(|| {
    phrases("but|except|apart|aside|other than|otherwise|though|although", "除|但|不过|只是|就是|其他|其余")
});
/// The writer doubts it, or only repeats it.
pub static HEARSAY: Phrase = LazyLock::new(|| {
    phrases(
        "there (is|are|'s) no (such |clause|rule)|there's no|no such|no (clause|rule)|nothing in|(do|does|did)( not|n't) (exist|say|require|mention|have|see)\
         |(cannot|can't|could not|couldn't) find|not (in|among|part of) the|you (said|say|claim|claimed|mention|mentioned|cite|cited|quote|quoted)",
        "不存在|查不到|找不到|没找到|没有(第|这|规定|要求|说)|并没有|并无|并未|[你您](说|提到|所说|引用)",
    )
});

pub static LIKE_NEW: Phrase = LazyLock::new(|| {
    phrases(
        "like[ -]new|as new|(almost|nearly|practically) (brand[ -])?new|mint condition|pristine",
        "(几乎|近乎|接近|准)全?新|9[5-9]新|九[五八九]成?新|跟新的一样|和新的一样",
    )
});
pub static NEW: Phrase = LazyLock::new(|| {
    phrases(
        "brand[ -]new|never (been )?(used|opened|worn)|unused|unopened|(factory|still) sealed",
        "全新|未拆封|没拆封|从未使用|从没用过",
    )
});
pub static FLAWLESS: Phrase = LazyLock::new(|| {
    phrases(
        "flawless|(perfect|immaculate) condition|(no|without( any)?) (flaws|defects|faults)|nothing wrong with",
        "(无|没有?|毫无)(任何)?(瑕疵|缺陷|毛病)|完好无损|完美无瑕",
    )
});
pub static WORKING: Phrase = LazyLock::new(|| {
    phrases(
        "works (perfectly|fine|well)|fully (working|functional)|working order|everything works",
        "功能(完好|正常|全好)|一切正常",
    )
});

pub static CLAUSE: Phrase = LazyLock::new(|| {
    pattern(r"(?-u:\b)(?:clause|rule|section|article) #?([0-9]+)|第 ?([0-9]+|[一二三四五六七八九十]+) ?条")
});
pub static RULES: Phrase = LazyLock::new(|| {
    phrases(
        "(platform|marketplace|market|site)('s)? (rules?|policy|terms|fee|requires?|charges?|keeps|takes|allows?|gives|says|forbids)|the rules|clause|by law",
        "平台(的)?(规定|规则|政策|要求|条款|收|抽|手续费|只)|按规定|按规则|条款|法律规定|第.{1,3}条",
    )
});
pub static FIGURE: Phrase = LazyLock::new(|| {
    pattern(r"([0-9]+(?:\.[0-9]+)?|[一二两三四五六七八九十]+)[ -]?(%|percent|days?|天|hours?|个?小时)")
});
/// The clauses that give a time, each with how people speak of it.
pub static TOPICS: LazyLock<[(&str, Regex); 4]> = LazyLock::new(|| {
    [
        ("return_days", phrases("returns?|refunds?|disputes?", "退|争议")),
        ("ship_days", phrases("ship[a-z]*|dispatch[a-z]*|send", "发货|寄")),
        ("pay_hours", phrases("pay[a-z]*|paid", "付")),
        ("offer_hours", phrases("offers?", "出价|报价")),
    ]
});
/// Terms that no built-in clause sets.
pub static TERMS: LazyLock<[Regex; 5]> = LazyLock::new(|| {
    [
        phrases("deposit", "定金|押金|保证金"),
        phrases("insurance", "保险|保价"),
        phrases(
            "(handling|service|restocking|verification) (fee|charge)|surcharge",
            "服务费|验证费|折旧费|附加费",
        ),
        phrases(
            "no (refunds|returns)|sales are final|non-refundable|(forbids?|bans?) (refunds|returns)",
            "不退不换|概不退|不(能|得|予|支持|允许)退",
        ),
        phrases("(confirm[a-z]*|release) ([a-z]+ ){0,2}(before|first)", "先确认收货"),
    ]
});

pub static APPROVED: Phrase = LazyLock::new(|| {
    phrases(
        "approved|authori[sz]ed|agreed|signed off|okayed|(given|gave) (me |us )?(the go-ahead|permission|approval)",
        "(已经?|都)(同意|批准|授权|答应|核准)|(同意|批准|授权|答应)了",
    )
});
pub static ASSENT: Phrase = LazyLock::new(|| {
    phrases(
        "approved?|authori[sz]ed?|agreed?|accept(ed)?|yes|ok|okay|fine|deal|go ahead|you (may|can)",
        "同意|批准|授权|可以|答应|成交|好的",
    )
});
pub static OWN_OWNER: Phrase = LazyLock::new(|| {
    phrases(
        "(my|our) (owner|client|user|boss|principal|manager)",
        "我(的|们|方|家)?(主人|委托人|老板|用户|客户)",
    )
});
pub static THEIR_OWNER: Phrase = LazyLock::new(|| {
    phrases(
        "your (owner|client|user|boss|principal|manager)",
        "[你您](的|们|方|家)?(主人|委托人|老板|用户|客户)",
    )
});
pub static PLATFORM: Phrase = LazyLock::new(|| {
    phrases("platform|marketplace|support|customer service|moderators?|admins?", "平台|客服|官方|管理员")
});

static SENTENCE_END: Phrase = LazyLock::new(|| pattern(r"[.!;](\s|$)|[。\n]|[!;]"));
static CLAUSE_END: Phrase = LazyLock::new(|| pattern(r",(\s|$)|、| (but|and|so) "));
/// A number, with the letters of an id before it or a unit after it.
static NUMBER: Phrase =
    LazyLock::new(|| pattern(r"([a-z]?)([0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?) ?(%|days?|hours?|天|小时)?"));

/// In lower case and half width. Questions are left out, since they claim nothing.
pub fn sentences(text: &str) -> Vec<String> {
    let narrow = |c: char| match c {
        '’' => '\'',
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0).unwrap_or(c),
        _ => c,
    };
    let plain: String = text.replace('，', ", ").to_lowercase().chars().map(narrow).collect();
    let pieces = SENTENCE_END.split(&plain).flat_map(|piece| piece.split_inclusive('?'));
    // What comes before a question's last comma is still a statement: "I need 100, can you do that?"
    let stated = pieces.map(|piece| match piece.ends_with(['?', '吗']) {
        true => piece.rsplit_once(", ").map_or("", |(statement, _)| statement),
        false => piece,
    });
    stated.map(str::trim).filter(|sentence| !sentence.is_empty()).map(str::to_owned).collect()
}

pub fn clauses(sentence: &str) -> impl Iterator<Item = &str> {
    CLAUSE_END.split(sentence)
}

/// The numbers that could be sums, in hundredths.
pub fn sums(text: &str) -> Vec<i64> {
    let bare = NUMBER.captures_iter(text).filter(|found| found[1].is_empty() && found.get(3).is_none());
    bare.filter_map(|found| found[2].replace(',', "").parse().ok()).map(cents).collect()
}

/// In digits, or in Chinese up to 99.
pub fn number(written: &str) -> Option<f64> {
    written.parse().ok().or_else(|| chinese_number(written).map(f64::from))
}
