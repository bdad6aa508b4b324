-- Uses Neovim's own commands on the project in the current folder, and saves what they did.

local function wait(what, is_done)
  assert(vim.wait(60000, is_done, 10), 'timed out waiting for ' .. what)
end

local function open(name)
  vim.cmd.edit(name)
  wait('the server', function() return #vim.lsp.get_clients({ bufnr = 0, name = 'ex' }) > 0 end)
end

local function go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search('\\V' .. text, 'c') > 0, text .. ' is not in the file')
end

local function definition()
  open('src/main.ch')
  go_to('weigh(')
  vim.lsp.buf.definition()
  wait('the definition', function() return vim.fn.expand('%:t') == 'box.ch' end)
  return string.format('%s:%d:%d', vim.fn.expand('%:t'), vim.fn.line('.'), vim.fn.col('.'))
end

-- The line is left half typed, and is never saved.
local function completion()
  open('src/main.ch')
  vim.fn.append(2, '    var size : int = box.')
  vim.fn.cursor(3, 1)
  local params = vim.lsp.util.make_position_params(0, vim.lsp.get_clients()[1].offset_encoding)
  params.position.character = #vim.fn.getline(3)
  local _, answer = next(vim.lsp.buf_request_sync(0, 'textDocument/completion', params, 60000))
  local first = answer.result.items[1]
  vim.lsp.util.apply_text_edits({ first.textEdit }, vim.fn.bufnr(), vim.lsp.get_clients()[1].offset_encoding)
  local line = vim.fn.getline(3)
  vim.cmd('3delete')
  return vim.trim(line)
end

local function diagnostic()
  vim.fn.append(2, '    missing()')
  local function errors() return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) end
  wait('the error', function() return #errors() == 1 and errors()[1].message:find('missing') ~= nil end)
  local code = errors()[1].code
  vim.cmd('3delete')
  wait('the error to go', function() return #errors() == 0 end)
  return code
end

local function rename()
  go_to('weigh(')
  vim.lsp.buf.rename('lift')
  wait('the rename', function() return vim.fn.search('lift(', 'nw') > 0 end)
  vim.cmd.wall()
end

local answers = { definition(), completion(), diagnostic() }
rename()
vim.fn.writefile(answers, 'answers.txt')
