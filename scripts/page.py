from perceptlab.job import job

from perceptlab.report.page import render

with job:
    text = render(job.input["files"], job.output["page"].parent, job.settings)
    job.output["page"].write_text(text, "utf-8")
