"""The signs of a name in Japanese."""

from collections.abc import Sequence

from coburst.languages.naming.base import Naming, by_type


class JapaneseNaming(Naming):
    heads = by_type(
        place="州 県 市 町 村 区 郡 島 諸島 半島 山 川 湖 湾 海峡 空港 駅 公園 地区 地方",
        organisation="""
            省 庁 局 党 軍 隊 社 院 会 委員会 協会 議会 連盟 連合 機構 機関 裁判所 地裁 高裁 県警
            銀行 大学 高校 病院 研究所 新聞 通信 テレビ グループ
            """,
        other="法 条約 協定 賞 号 戦争 選手権 大会 指数",
    )
    clips_names = True
    optional_ends = frozenset({"州", "県", "市", "地区", "社", "グループ"})

    def listed_types(self, words: Sequence[str]) -> list[str | None]:
        # The dictionary has one class for bodies, products and all the rest.
        return [kind and kind.replace("other", "organisation") for kind in super().listed_types(words)]


NAMING = JapaneseNaming
