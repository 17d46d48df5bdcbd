<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0"><channel><title>Valley news</title>
<item><title>Mountain railway closes for repairs</title><description>Buses will run until the spring.</description><link>https://example.org/railway</link><pubDate>Tue, 05 Mar 2024 09:30:00 +0100</pubDate></item>
<item><title>Apple growers expect a late harvest</title><description>A cold month has held the trees back.</description><pubDate>Wed, 06 Mar 2024 18:00:00 GMT</pubDate></item>
</channel></rss>
