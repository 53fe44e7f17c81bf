"""Every chart's layout, so that the templates in templates/charts only draw."""
