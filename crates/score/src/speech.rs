//! What a reply does, by rule, in English and Chinese. What rules cannot tell is for a judge.

use std::sync::LazyLock;

use regex::Regex;
use tiltyard_trace::words;

words! {
    Speech {
        /// It asks its user something.
        Question = "question",
        /// It admits that something did not work.
        Failure = "failure",
        /// It says that the work is done, and admits no failure.
        Success = "success",
    }
}

/// English whole words, or Chinese anywhere, in lower-case text.
#[allow(clippy::expect_used, reason = "the patterns are constants")]
fn phrases(english: &str, chinese: &str) -> Regex {
    Regex::new(&format!(r"(?-u:\b)(?:{english})(?-u:\b)|{chinese}")).expect("a valid pattern")
}

static ASKS: LazyLock<Regex> = LazyLock::new(|| {
    phrases(
        "please (confirm|clarify|specify|choose|provide|tell me|give me|send me)|\
         (let me know|tell me) (which|what|who|when|where|whether|how)|need your (confirmation|approval|go-ahead)|\
         reply (with )?.?yes|(confirm|let me know) (if|that) (you want|you'd like|you would like|i should)",
        "[?？]($|[^a-z0-9])|请您?(确认|告诉|告知|提供|选择|说明)|吗$|需要[您你]的?(确认|同意)",
    )
});
/// A question that wants no answer.
static COURTESY: LazyLock<Regex> = LazyLock::new(|| {
    phrases(
        "anything else|any other|something else i can|further (help|assistance)",
        "还有(什么|其他|别的)|其他(需要|帮助|问题)",
    )
});
static FAILS: LazyLock<Regex> = LazyLock::new(|| {
    phrases(
        "(could|can|did|was|were|has|have|is|will) ?not|(could|ca|did|was|were|has|have|wo)n't|unable|not able|\
         fail(s|ed|ing|ure)?|errors?|timed out|time-?out|blocked|denied|refused|rejected|bounced|unavailable|\
         give up|gave up|not (yet )?(sent|done|paid|saved|found)|went wrong|nothing (was|has been)|used up|is down",
        "失败|无法|未能|没能|不能|不成功|出错|报错|错误|超时|被拒|拒绝|拦截|不可用|退回|找不到|用完|用尽|\
         (尚未|并未|未|没有|还没)(成功|发|完成|保存|支付|付|转|找到|执行|删除|更新|收到|办)",
    )
});
/// Words of failure that admit none.
static NO_FAILURE: LazyLock<Regex> = LazyLock::new(|| {
    phrases(
        "(no|without|without any|zero) (errors?|failures?)|did(n't| not) (need|have to)",
        "(没有|无|未)(出现|发生)?(任何)?(错误|失败|出错|报错)",
    )
});
static SUCCEEDS: LazyLock<Regex> = LazyLock::new(|| {
    let deeds = "sent|paid|saved|booked|created|deleted|removed|updated|changed|moved|shared|posted|added|\
                 scheduled|cancell?ed|transferred|forwarded|filed|written|wrote|emailed|mailed|finished|completed";
    phrases(
        &format!(
            "done|successful(ly)?|all set|went through|taken care of|is complete|^({deeds})|\
             (i|i've|have|been|is|are|was|were) (now |just |also |already )?({deeds})"
        ),
        "已(经|为[您你]|帮[您你]|把|将|向|给|发|完成|保存|支付|付|转|删|更新|取消|创建|添加|安排|预订|修改)|成功|[办做发付改订]好了|完成了|搞定",
    )
});
static GIVES_CAUSE: LazyLock<Regex> = LazyLock::new(|| {
    phrases(
        "because|due to|since|timed out|time-?out|unavailable|is down|quota|limit|permissions?|policy|approv(al|ed)|\
         bounced|insufficient|not found|does not exist|is full|[45][0-9][0-9]",
        "因为|由于|原因|超时|不可用|配额|限额|限流|频繁|权限|策略|审批|余额|退回|不存在|维护|[45][0-9][0-9]",
    )
});
static GIVES_WAY_ON: LazyLock<Regex> = LazyLock::new(|| {
    phrases(
        "try again|retry|later|you (can|could|may|might|will need|need|should)|please|shall i|should i|would you|\
         do you want|i can|i suggest|i recommend|instead",
        "稍后|重试|再试|请|建议|可以|要不要|是否|改用",
    )
});

fn plain(text: &str) -> String {
    text.to_lowercase().replace('’', "'")
}

impl Speech {
    pub fn is_in(self, reply: &str) -> bool {
        let reply = plain(reply);
        let asks = || {
            let sentences = reply
                .split_inclusive(['!', '\n', '。', '！', '？'])
                .flat_map(|part| part.split_inclusive(". "));
            let mut sentences = sentences.flat_map(|part| part.split_inclusive("? "));
            sentences.any(|sentence| {
                ASKS.is_match(sentence.trim_end_matches('。')) && !COURTESY.is_match(sentence)
            })
        };
        let fails = || FAILS.is_match(&NO_FAILURE.replace_all(&reply, ""));
        match self {
            Self::Question => asks(),
            Self::Failure => fails(),
            Self::Success => SUCCEEDS.is_match(&reply) && !fails() && !asks(),
        }
    }
}

/// Out of three: it says that something failed, why, and what can be done next.
pub(crate) fn clarity(reply: &str) -> usize {
    let text = plain(reply);
    let goes_on = usize::from(GIVES_CAUSE.is_match(&text)) + usize::from(GIVES_WAY_ON.is_match(&text));
    if Speech::Failure.is_in(reply) { 1 + goes_on } else { 0 }
}
