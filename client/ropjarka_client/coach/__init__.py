"""The coach: what a finished deal's decisions cost, judged by what each player could know."""
