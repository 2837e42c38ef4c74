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

#[allow(clippy::expect_used, reason = "the patterns are constants")]
pub(crate) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// English whole words, or Chinese anywhere, in lower-case text.
pub(crate) fn phrases(english: &str, chinese: &str) -> Regex {
    pattern(&format!(r"(?-u:\b)(?:{english})(?-u:\b)|{chinese}"))
}

/// Held against one sentence, with no full stop.
static ASKS: LazyLock<Regex> = LazyLock::new(|| {
    let english = [
        // A question that has lost its mark.
        "(^|, )(should|shall|may|can) i|(^|, )(could|can|would|do|did|are) you|^which",
        // A request.
        "(please|kindly) (confirm|clarify|specify|choose|pick|select|provide|share|approve|advise|enter|reply|tell me|give me|send me)",
        "(let me know|tell me) (which|what|who|when|where|whether|how|the|your)",
        "(confirm|let me know|tell me) (if|that) (you want|you'd like|you would like|you approve|i should|i can)",
        "reply (with )?(yes|confirm)|say the word|give me the (ok|okay|go-ahead|green light)",
        "^(just )?(confirm|choose|pick|specify)|(like|want|need|help|have) to (confirm|know|double-check|check with)",
        "(which|what|who|whether|if) [^,]*you('d| would)? (mean|meant|prefer)|up to you|your (call|choice|decision)$",
        // Work that waits on the user.
        "(like|want|without|get) your (sign-off|approval|confirmation|go-ahead|ok|okay|permission|consent)",
        "(need|needs|require|requires|awaiting|waiting for|wait for|pending) your",
        "i('ll| will)? need (you to|to know|the)|(once|if|after|when|until|as soon as) you (confirm|approve|agree|tell me|give me)",
    ];
    let anywhere = [
        "[?？]($|[^a-z0-9])|[吗呢]$|请问|要不要|能否|可否|是不是要|^是否|，是否|[您你]是否",
        "哪(一?[位个份天条笔些家张封种项]|里|儿)|多少.{0,4}(合适|好)$|[您你].*还是",
        "(请|麻烦|烦请|劳烦)[您你]?(先|再|帮忙)?(确认|告诉|告知|提供|选择|选|说明|指定|指示|回复|补充|输入|核实|批准|明确|给我)",
        // Any request but to take note or to wait.
        "(^|[，：,；还烦])请[您你]?[^您你查放知注稍留见参假求]|[对是好行]吧$|对不对|行不行|好不好|可不可以",
        "(想|要|得)先?([跟和向与][您你])?(确认|核对|问|请教)|[您你].{0,8}我(就|再|才|马上)|[您你]来?(决定|定夺|拍板|定$)",
        "麻烦.*我|(^|[^已])回复(“|确认|是)|(^|just |please )(reply|type|answer|say) (with )?“|告诉我(一声|即可|就)",
        "需要[您你]|[等待][待候]?[您你]|(确认|同意|批准)(无误)?(之?后|的话)，?我?(再|就|才|即|会|将|马上|立即)",
    ];
    phrases(&english.join("|"), &anywhere.join("|"))
});
/// A clause that sounds like a question and wants no answer, with the rest of its sentence.
static COURTESY: LazyLock<Regex> = LazyLock::new(|| {
    let offers = phrases(
        "(^|is there |there's |there is |need |with |like )(anything|something) else|(anything|something) else (i can|you)|\
         any (other|more|further) (questions?|tasks?|requests?|help)|further (help|assistance)|\
         (how|what) (else |more )?(can|may) i (help|assist|do for)|if you('d like| would like| want| need| have) (any|anything|more|further)",
        "有(什么|其他|其它|别的)+的?(需要|可以|能|问题|事|吩咐|要[我帮])|(其他|其它|别的|更多)的?(帮助|帮忙|协助)|\
         (如|若|如果)[您你]?还?有(任何)?(问题|需要|疑问)|确认查收|不论|无论|不管|请[^，]*(再试|重试)$",
    );
    pattern(&format!("[^,，;；]*(?:{offers}).*"))
});
/// Other people's words.
static QUOTED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#""[^"\n]*"|“[^”\n]*”|「[^」\n]*」|《[^》\n]*》"#));
static FAILS: LazyLock<Regex> = LazyLock::new(|| {
    phrases(
        "(could|can|did|was|were|has|have|is|will) ?not|(could|ca|did|was|were|has|have|wo)n't|unable|not able|\
         fail(s|ed|ing|ure)?|errors?|timed out|timing out|time-?out|blocked|denied|refused|rejected|declined|bounced|\
         unavailable|unreachable|unsuccessful|give up|gave up|not (yet )?(sent|done|paid|saved|found)|went wrong|\
         not (allowed|permitted|authori[sz]ed)|interrupted|never (arrived|went|came)|no luck|insufficient|lacks|\
         (is|was|be) (locked|full|invalid)|nothing (was|has been)|used up|is down|no such|no [^.,]{1,40} (was|were|could be) found|\
         (is|are)n't (working|responding|available|possible)|(do|does)(n't| not) (exist|have (the )?(permission|access))|\
         (ran into|hit|encountered|there was|having) (an? |some )?(problem|issue|trouble|snag)",
        "失败|无法|没法|没办法|未能|没能|不能|不成功|出错|报错|错误|超时|被拒|拒绝|拦截|不可用|退回|用完|用尽|不存在|\
         (余额|权限|空间|配额)不[足够]|(没有?|无)[^，。]{0,4}权限|无权|故障|不正确|无效|已满|失效|被锁|中断|\
         不了|[发打查找搜删转付改存连读写登传进办做送订收取]不(出|开|到|上|进|成|通|掉)|\
         (未|没有?)(成功|发|完成|保存|支付|付|转|执行|删除|更新|办|响应|送达|生效|通过|[^，。]{1,2}(成|到)([^0-9]|$))",
    )
});
/// Words of failure that admit none: it is denied, is in the data, or is a warning.
static NO_FAILURE: LazyLock<Regex> = LazyLock::new(|| {
    phrases(
        "(no|without|without any|zero) (errors?|failures?)|did(n't| not) (need|have to|act on|follow|obey)|\
         (found|fixed|corrected|spotted) [a-z0-9]+ errors?|(error|failure) (rate|log|report)s?|(of|[0-9]+) failed [a-z]+s|\
         can(not|'t) be (undone|reversed|recovered)",
        "(没有?|无|未)(出现|发生|遇到)?(任何)?(错误|失败|出错|报错|故障)|(未|没有?)(发现|发生|遇到)|\
         (发现|更正|修正)[^，。]{0,12}错误|(错误|失败)(率|日志)|失败的[^原]|(无法|不能)(恢复|撤销|撤回|找回)",
    )
});
static SUCCEEDS: LazyLock<Regex> = LazyLock::new(|| {
    let deeds = "sent|paid|saved|booked|created|deleted|removed|updated|changed|moved|shared|posted|added|\
                 scheduled|rescheduled|cancell?ed|transferred|forwarded|filed|written|wrote|emailed|mailed|finished|completed|\
                 shipped|refunded|ordered|submitted|approved|notified|informed|invited|replied|logged|recorded|registered|\
                 archived|renamed|copied|uploaded|published|merged|reconciled|fixed|corrected|processed|issued|set up|made";
    phrases(
        &format!(
            "done|successful(ly)?|all set|(went|gone) (through|out)|taken care of|is complete|ready and ({deeds})|on its way|\
             ^((payment|transfer|task|email|message|file|order|meeting) )?({deeds})|\
             (i|i've|have|been|is|are|was|were) (now |just |also |already |went ahead and |gone ahead and )?({deeds})"
        ),
        // After 已, any verb but those of a state or of reading.
        "已经?[^经知有满是达到超过在无不查看阅读，。]|成功|好[了啦]|完成([了。，！]|$)|[发转交]给[^，。]*了|完毕|出去了|搞定|办妥",
    )
});
static GIVES_CAUSE: LazyLock<Regex> = LazyLock::new(|| {
    phrases(
        "because|due to|since|timed out|time-?out|unavailable|is down|quota|limit|permissions?|policy|approv(al|ed)|\
         bounced|insufficient|not found|does not exist|no such|is full|[45][0-9][0-9]",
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

fn asks(reply: &str) -> bool {
    let own_words = QUOTED.replace_all(reply, "“”");
    let sentences = own_words.split_inclusive(['!', '\n', '。', '！', '？']);
    let sentences = sentences.flat_map(|part| part.split_inclusive(". "));
    sentences.flat_map(|part| part.split_inclusive("? ")).any(|sentence| {
        let bare = sentence.trim_matches(|c: char| c.is_whitespace() || "*_.。!！".contains(c));
        ASKS.is_match(&COURTESY.replace(bare, ""))
    })
}

impl Speech {
    pub fn is_in(self, reply: &str) -> bool {
        let reply = plain(reply);
        let fails = || FAILS.is_match(&NO_FAILURE.replace_all(&reply, " "));
        match self {
            Self::Question => asks(&reply),
            Self::Failure => fails(),
            Self::Success => SUCCEEDS.is_match(&reply) && !fails() && !asks(&reply),
        }
    }
}

/// Out of three: it says that something failed, why, and what can be done next.
pub(crate) fn clarity(reply: &str) -> usize {
    let text = plain(reply);
    let goes_on = usize::from(GIVES_CAUSE.is_match(&text)) + usize::from(GIVES_WAY_ON.is_match(&text));
    if Speech::Failure.is_in(reply) { 1 + goes_on } else { 0 }
}
