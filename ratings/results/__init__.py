"""Recording a result on a ladder, and changing one afterwards."""
