"""A module for each public function, with its result and its report."""
