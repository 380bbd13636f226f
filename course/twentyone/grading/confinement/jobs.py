"""The door to this folder: have a job done, in a confined process wherever there can be one."""

from collections.abc import Sequence

from twentyone.grading.replay.protocol import MACHINE_ERRORS, Fault, Job, Transcript
from twentyone.grading.types import File, Settings
from twentyone.support.errors import UserError


def insist_on_confinement(gaps: Sequence[str]) -> None:
    if gaps:
        raise UserError(
            "Confinement was required, and this machine cannot give all of it. "
            f"{' '.join(gaps)} Grade on a machine that can, or do not require it."
        )


def run_job(job: Job, beside: Sequence[File], settings: Settings) -> Transcript:
    """Raises Fault if the grader fails. Each way is imported only if it is taken."""
    data = [File(f"{job['folder']}/{name}", content) for name, content in settings.data_files]
    beside = [*beside, *data]  # last, so that they replace a student's files of the same names
    try:
        if settings.in_this_process:
            from twentyone.grading.confinement import in_process

            return in_process.run_job(job, beside)
        from twentyone.grading.confinement import watch

        transcript = watch.run_job(job, beside)
    except OSError as error:
        if error.errno in MACHINE_ERRORS:
            advice = "make room in the temporary folder, or set TMPDIR to another"
            raise Fault(f"{error}; {advice}") from None
        raise Fault(str(error)) from None
    if settings.require_confinement:
        insist_on_confinement(transcript.gaps or [])
    return transcript
