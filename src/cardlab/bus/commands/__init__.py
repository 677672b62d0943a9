"""A module for each public function, with its result, its report and its plot."""
