from josagye.referee.feature import Feature, FeatureDefinition

KEYWORDS = FeatureDefinition("keywords", lambda settings, workbook: Feature())
