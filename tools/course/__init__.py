"""``make course``: slides, paper, assignments and the students' bundle."""
