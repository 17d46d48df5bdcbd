// Version 1 had indexes that also reached the user's nodes. The stored data is valid as it is.
DROP INDEX coburst_term_text IF EXISTS;
DROP INDEX coburst_burst_start IF EXISTS;
DROP INDEX coburst_story_date IF EXISTS
