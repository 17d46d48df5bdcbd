"""The names under which files keep each field of a story."""

# Best first: in each row, the first of these that has a value counts. Underscores are optional.
# The ids of stored stories depend on these lists, so a new name goes into FURTHER_NAMES.
USUAL_NAMES = {
    "id": "id story_id article_id doc_id document_id news_id guid uuid docno 编号 編號",
    "date": "date date_publish date_published published published_at published_date publish_date pub_date "
    "publication_date publish_time pub_time published_time published_on web_publication_date date_time "
    "timestamp seendate created_at created posted day time "
    "日期 发布日期 發布日期 發佈日期 发布时间 發布時間 發佈時間 时间 時間 दिनांक तारीख",
    "title": "title headline heading web_title 标题 標題 新闻标题 新聞標題 शीर्षक",
    "text": "text maintext body content article article_body article_text body_text full_text raw_text "
    "content_text story summary description abstract excerpt 正文 内容 內容 内文 內文 新闻内容 新聞內容 摘要",
    "url": "url link web_url permalink 链接 連結 网址 網址",
    "source": "source_domain source_hostname hostname source source_name publisher publication outlet "
    "sitename domain 来源 來源",
}
# These count after the usual names. Accents are optional too.
FURTHER_NAMES = {
    "id": "",
    "date": "created_utc first_publication_date publication_time publish_at publishing_date post_date "
    "release_date issued "
    "fecha fecha_de_publicación fecha_publicación publicado data_de_publicação data_publicação "
    "data_di_pubblicazione data_pubblicazione data_publikacji data date_de_publication date_publication "
    "datum veröffentlicht veröffentlichungsdatum erscheinungsdatum publicatiedatum dato päivämäärä tarih "
    "yayın_tarihi tanggal tarikh ngày ngày_đăng дата дата_публикации дата_публікації ημερομηνία "
    "التاريخ تاريخ تاريخ_النشر تاریخ תאריך तिथि तारीख़ তারিখ 日付 日時 公開日 掲載日 "
    "配信日時 날짜 일자 작성일 발행일 วันที่ tarehe",
    "title": "título titular titre titolo titel überschrift schlagzeile tytuł titulek nadpis titlu cím "
    "otsikko başlık judul tajuk tiêu_đề manchete заголовок название назва заглавие τίτλος "
    "العنوان عنوان تیتر سرخی כותרת শিরোনাম タイトル 見出し 题目 題目 제목 หัวข้อ kichwa",
    "text": "selftext content_html body_html lead_paragraph snippet "
    "texto contenido cuerpo conteúdo corpo texte contenu corps testo contenuto inhalt volltext tekst inhoud "
    "treść obsah conținut szöveg teksti metin içerik teks isi konten nội_dung текст содержание зміст κείμενο "
    "النص نص المحتوى محتوى متن טקסט תוכן पाठ सामग्री लेख विवरण লেখা 本文 文本 본문 내용 เนื้อหา maandishi "
    "artículo artigo articolo artikel noticia resumen resumo résumé descripción descrição descrizione "
    "zusammenfassung beschreibung описание",
    "url": "enlace lien ligação collegamento bağlantı tautan liên_kết ссылка посилання "
    "الرابط رابط लिंक リンク 링크",
    "source": "media_name fuente medio fonte veículo testata quelle bron źródło zdroj kaynak sumber nguồn "
    "источник издание джерело πηγή المصدر مصدر منبع מקור स्रोत উৎস 媒体 媒體 出典 출처 언론사",
    # The time of day, in a column beside the date.
    "time": "time time_of_day publish_time pub_time published_time publication_time time_published hour "
    "hora heure ora orario uhrzeit zeit tijd godzina čas tid saat waktu jam giờ время час الوقت ساعت "
    "समय সময় 时间 時間 发布时间 發布時間 發佈時間 時刻 시간 เวลา",
}
# Objects that hold the story's own fields, as `fields` holds the Guardian's `bodyText`.
WRAPPERS = "fields data attributes properties meta metadata article story post item node doc document content"
# Where an object that is one field has its value, as the New York Times has in `headline.main`.
VALUE_KEYS = "main basic default plain raw full html rendered value text content iso utc en"
