from jobs.models import Job
from jobs.queue import line_up
from tests.coaching.made_up import store


def test_the_admin_sees_queue_depth_and_the_engine_and_retries_a_failed_job(admin_client, player):
    store(player, ["rushing"])
    line_up("import", [1, 2, 3], player.pk, priority=0)
    Job.objects.filter(kind="import", target=3).update(state=Job.State.FAILED, error="<b>No disk</b>")
    page = admin_client.get("/admin/status/")
    imports = next(depth for depth in page.context["depths"] if depth.queue == "imports")
    assert (imports.due, imports.failed) == (2, 1)
    assert "&lt;b&gt;No disk" in page.text
    assert "<strong>A test</strong>: 1 reviews" in page.text
    admin_client.post("/admin/status/", {"job": page.context["stuck"][0].pk})
    assert not Job.objects.filter(state=Job.State.FAILED).exists()
