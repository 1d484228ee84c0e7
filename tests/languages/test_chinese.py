import random

import pytest

from capgauge import score


def pairs(text):
    return [tuple(row.split("|")) for row in text.split()]


def errors(reference, hypothesis):
    return score(reference, hypothesis, language="zh").total.errors


SAME = pairs(
    """
    臺灣的天氣|台湾的天气  臺湾的天气|台灣的天氣  看著妳|看着你  甚麼|什么  反覆|反复  計畫|计划
    瞭解這個藉口|了解这个借口  裡面|裏面  二〇二四|二零二四  用WiFi上網|用Wi-Fi上网
    2024年|二〇二四年  200|两百  200|二百  110|一百一  25000|两万五  10050|一万零五十  2個|兩個
    35000|3.5万  35000|3万5000  3.5萬|三万五千  1万2|一万二  120000000|1.2亿  1000万|10000000
    1230|壹仟贰佰叁拾  20|廿  0.05|零点零五  -5度|零下五度  -1.5|负一点五  第3|第三  89年|八九年
    50%|百分之五十  12.5%|百分之12.5  100%|百分之百  -3%|负百分之三  5‰|千分之五
    10%-20%|百分之十到二十  10~20%|百分之十到百分之二十  3/4|四分之三  3-5天|三到五天
    3:30|三点半  3:05|三点零五分  14:00|十四点  8:15|8点15分  3点5分|三点零五分
    1:02:03|一点零二分零三秒  8:30am|上午八点三十分  比分78:96|比分七十八比九十六
    2024-01-05|二零二四年一月五日  2008/8/8|2008年8月8号  2008.08|二零零八年八月
    1.75米|一米七五  36.5度|三十六度五  2.5小时|两个半小时  2^10|二的十次方
    ¥5|五块  $13.5|十三点五美元  ¥12.50|十二块五  ¥0.05|五分  €3万|三万欧元  12.5元|十二块五毛
    5kg|五公斤  5kg|5千克  38℃|三十八摄氏度  38°C|摄氏三十八度  100m²|一百平方米
    10km/h|每小时十公里  1+2=3|一加二等于三  ±2|正负二  010-12345678|零幺零幺二三四五六七八
    127.0.0.1|幺二七点零点零点幺  5G|五G  3、4个|三四个
    """
)
DIFFERENT = pairs(
    """
    1.05米|一米五
    計程車|出租车  軟體|软件  他來了|她来了  覆盖|复盖  收拾|收10  大陆|大6  34个|三四个  34|三十
    101|一百一  110|一百零一  1001|一千一  10050|一万五  1.5|十五  1.5|15  1.50|一点五十
    -5|五  50%|五十  50%|千分之五十  3/4|三分之四  3:30|330  3-4|34  5kg|五克  $5|五欧元  ¥5|五美元
    3.5万|3.5亿  3万5|30005  007|七  ¥1.05|一块五
    """
)


@pytest.mark.parametrize(("one", "other"), SAME)
def test_another_spelling_is_no_error_and_raises_no_flag(one, other):
    for reference, hypothesis in ((one, other), (other, one)):
        for frame in ("{}", "他说{}了"):
            (item,) = score(frame.format(reference), frame.format(hypothesis), language="zh").items
            assert (item.counts.errors, list(item.flags)) == (0, [])


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_other_speech_is_an_error(one, other):
    assert errors(one, other)
    assert errors(other, one)


@pytest.mark.parametrize(
    "texts",
    pairs(
        """
        涨了百分之三十五|涨了百分之三十六|涨了36%  涨了12.5%|涨了12.6%|漲了百分之十二點六
        二零二四年|二零二五年|2025年  15000元|16000元|一万六千元  三点十五分|三点十六分|3:16
        电话13800138000|电话13800138001|电话幺三八零零幺三八零零幺  300个人|1个人|一个人
        """
    ),
)
def test_a_misheard_figure_costs_the_same_in_either_style(texts):
    own, other = (score(texts[0], text, language="zh") for text in texts[1:])
    assert other.total == own.total
    assert sum(stretch.counts for stretch in other.items[0].alignment.columns()) == other.total
    assert [flag.kind for flag in other.items[0].flags] == ["number"]


def test_a_whole_number_with_a_fraction():
    assert errors("1 1/2杯", "一又二分之一杯") == 0
    assert errors("11/2杯", "一又二分之一杯") > 0


def test_each_stretch_is_marked_for_what_it_is():
    (item,) = score("我們買了30個蘋果", "我们卖了三十个苹果", language="zh").items
    assert [(stretch.kind, *stretch.written) for stretch in item.alignment] == [
        ("match", "我", "我"),
        ("spelling", "們", "们"),
        ("misheard", "買", "卖"),
        ("match", "了", "了"),
        ("spelling", "30", "三十"),
        ("spelling", "個蘋", "个苹"),
        ("match", "果", "果"),
    ]


def test_a_change_of_script_moves_no_error_in_a_long_text():
    simplified, traditional = "这个问题让我们买了12辆车。", "這個問題讓我們賣了十二輛車。"
    assert errors(simplified * 500, traditional * 500) == 500


PIECES = [*"001259٣².,:/-~%¥$ 零一两十百万萬亿点分之年元负著不", "9" * 400, "kg", "am", "°c"]


def test_no_jumble_of_figures_fares_worse_than_under_plain():
    chance = random.Random(0)
    references, hypotheses = (
        ["".join(chance.choices(PIECES, k=chance.randint(1, 10))) for _ in range(1500)]
        for _ in "rh"
    )
    for item in score(references, hypotheses, language="zh").items:
        assert item.counts.errors <= item.literal.errors
        assert sum(stretch.counts.errors for stretch in item.alignment) == item.counts.errors
        assert item.counts.errors or not item.flags


@pytest.mark.parametrize(
    ("reference", "hypothesis", "kinds"),
    [
        ("这是非法的", "这是合法的", {"negation"}),
        ("我沒有去", "我有去", {"negation"}),
        ("别开门", "快开门", {"negation"}),
        ("我没去", "我不去", set()),
        ("这个非常好", "这个经常好", set()),
        ("你是不是学生", "你是学生", set()),
        ("来了15个人", "来了五十个人", {"number"}),
        ("涨了5%", "涨了百分之六", {"number"}),
        ("今天零下五度", "今天五度", {"number"}),
        ("我们一起走", "我们起走", set()),
        ("有两千人", "有二千人", set()),
        ("加五克盐", "加5千克盐", {"unit"}),
        ("等三天", "等3年", {"unit"}),
        ("这是王先生", "这是黄先生", {"name"}),
    ],
)
def test_flags(reference, hypothesis, kinds):
    (item,) = score(reference, hypothesis, language="zh").items
    assert item.counts.errors
    assert {flag.kind for flag in item.flags} == kinds
