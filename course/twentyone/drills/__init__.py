"""Questions for practice and for exams, drawn from small programs and judged by running them."""
