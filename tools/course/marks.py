"""``make marks``: the entry point of ``tools.course.grading``."""

from tools.course.grading.command import main

if __name__ == "__main__":
    main()
