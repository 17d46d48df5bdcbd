// The full-text index. It also reaches coburst's terms, bursts and events, so a query asks for stories.
CREATE FULLTEXT INDEX coburst_text IF NOT EXISTS FOR (story:Coburst) ON EACH [story.title, story.text]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'cjk'}}
