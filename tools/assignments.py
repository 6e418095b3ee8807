"""``make assignments``: build only the student versions of the assignments."""

from tools.course.assignments.build import build_assignments
from tools.course.files import COURSE_DIRECTORY, OUTPUT_DIRECTORY, shorten_path

if __name__ == "__main__":
    for path in build_assignments(COURSE_DIRECTORY, OUTPUT_DIRECTORY):
        print(f"Hand out {shorten_path(path)}")
