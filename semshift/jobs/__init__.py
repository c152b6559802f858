"""Work that takes too long for a click: one durable queue for the server, and the process that does it."""

from semshift.jobs.desk import BACKGROUND, Jobs, NoJobs
from semshift.jobs.kinds import AnalyseUsages, FindEarliest, Work
from semshift.jobs.queue import Job
from semshift.jobs.supervisor import Supervisor

__all__ = ["BACKGROUND", "AnalyseUsages", "FindEarliest", "Job", "Jobs", "NoJobs", "Supervisor", "Work"]
