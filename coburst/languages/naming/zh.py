"""The signs of a name in Chinese."""

from collections.abc import Sequence

from coburst.languages.naming.base import Naming, by_type

_TYPE_OF_TAG = {"nr": "person", "ns": "place", "nt": "organisation"}
_OPTIONAL_ENDS = "省 州 市 县 邦 地区 公司 集团 控股 有限公司 股份有限公司"


class ChineseNaming(Naming):
    heads = by_type(
        place="省 州 市 县 镇 村 区 邦 郡 岛 山 河 湖 湾 海峡 机场 广场 公园 大桥 站 口岸",
        organisation="""
            部 局 署 处 厅 办 委 会 院 党 社 报 台 委员会 协会 联会 总会 工会 基金会 理事会 议会 法院
            联盟 组织 公司 集团 控股 银行 航空 大学 学院 医院 中心 研究所 交易所
            办公室 日报 时报 电视台 通讯社 部队 舰队
            """,
        other="法 法案 条例 条约 公约 协议 协定 倡议 指数 奖 节 号 峰会 论坛 战争",
    )
    clips_names = True
    optional_ends = frozenset(_OPTIONAL_ENDS.split())
    grammar_classes = frozenset({"c", "d", "m", "p", "q", "r", "u", "v"})

    def listed_types(self, words: Sequence[str]) -> list[str | None]:
        return [_TYPE_OF_TAG.get(tag[:2]) for tag in self.word_classes(words)]

    def word_classes(self, words: Sequence[str]) -> list[str]:
        if not self.language.segmented:
            return [""] * len(words)
        import rjieba

        tagged = (rjieba.tag(word, True) for word in words)
        return [tags[0][1] if len(tags) == 1 else "" for tags in tagged]


NAMING = ChineseNaming
